use super::*;
use crate::render::Image;

impl Canvas {
    pub fn pixels(&self) -> Vec<u32> {
        Image::of(self).pixels().to_vec()
    }

    /// Paints every operation in turn on one buffer, with no blocks. It is what tests compare with.
    pub fn pixels_painted_plainly(&self) -> Vec<u32> {
        let mut patch = Patch::black(self.bounds);
        for Operation { bounds, origin, shader, .. } in &self.operations {
            shader.paint(patch.rows(*bounds, *origin).unwrap());
        }
        let mut pixels = Vec::new();
        patch.for_each_row(|_, _, row| pixels.extend_from_slice(row));
        pixels
    }
}

impl PartialEq for Canvas {
    fn eq(&self, other: &Self) -> bool {
        self.pixels() == other.pixels()
    }
}

const RED: Rgba = Rgba::hex(0xff0000);
const BLUE: Rgba = Rgba::hex(0x0000ff);

fn drawn(draw: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::new(500, 200);
    draw(&mut canvas);
    canvas
}

#[test]
fn a_shape_that_moves_changes_the_blocks_that_it_left_or_entered() {
    let dot_at = |x| drawn(|canvas| canvas.circle((x, 48.0), 5.0, RED));
    let changes = dot_at(300.0).changes_since(&dot_at(20.0));
    assert_eq!(changes, [Rect::new(0, 32, 128, 32), Rect::new(256, 32, 128, 32)]);
    assert_eq!(dot_at(20.0).changes_since(&dot_at(20.0)), []);
}

#[test]
fn a_fill_that_grows_changes_only_its_end() {
    let bar = |w| drawn(|canvas| canvas.fill(Rect::new(0, 0, w, 64), RED));
    assert_eq!(bar(400).changes_since(&bar(300)), [Rect::new(256, 0, 244, 64)]);
}

#[test]
fn what_moves_under_something_opaque_changes_nothing() {
    let hidden_at = |x| {
        drawn(|canvas| {
            canvas.circle((x, 48.0), 5.0, RED);
            canvas.fill(canvas.bounds(), BLUE);
        })
    };
    assert_eq!(hidden_at(300.0).changes_since(&hidden_at(20.0)), []);
}

#[test]
fn a_snapshot_shows_what_has_been_covered_since() {
    let canvas = drawn(|canvas| {
        canvas.fill(canvas.bounds(), RED);
        canvas.save(Snapshot::Ground);
        canvas.fill(canvas.bounds(), BLUE);
        crate::render::paint::Paint::Ground(1.0).rect(canvas, Rect::new(0, 0, 10, 10));
    });
    assert_eq!([canvas.pixel(9, 9), canvas.pixel(10, 9)], [Some(RED), Some(BLUE)]);
}

#[test]
fn a_pixel_can_be_read_after_each_of_many_operations() {
    let mut canvas = Canvas::new(40, 20);
    for step in 0..3 * CROWDED as i32 {
        let color = Rgba::hex(step as u32 * 40_503 % 0x100_0000).fade(0.5);
        canvas.fill(Rect::new(step % 7, 0, 20, 20), color);
        let painted = canvas.pixels_painted_plainly()[3];
        assert_eq!(canvas.pixel(3, 0), Some(Rgba::hex(painted)), "step {step}");
    }
    assert_eq!([canvas.pixel(40, 0), canvas.pixel(0, -1)], [None; 2]);
}
