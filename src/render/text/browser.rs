//! Asks the browser to shape and draw the text that the bundled fonts cannot. The JavaScript half
//! of this is in `web/script/module.js`.

use super::glyphs::Run;
use crate::render::Rect;
use crate::render::mask::Mask;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn measure_text(text: *const u8, length: usize, is_rtl: bool) -> f32;
    fn draw_text(
        text: *const u8,
        length: usize,
        is_rtl: bool,
        size: f32,
        left: i32,
        top: i32,
        width: i32,
        height: i32,
        coverage: *mut u8,
    );
}

/// Returns the width of `text` in ems.
fn measure(text: &str, is_rtl: bool) -> f32 {
    // SAFETY: the script only reads these bytes.
    unsafe { measure_text(text.as_ptr(), text.len(), is_rtl) }
}

pub fn can_draw(cluster: &str) -> bool {
    measure(cluster, false) > 0.0
}

/// Returns the advance width of each of a run's clusters, in ems. A canvas tells only the width of
/// a whole text, so this measures each of the run's beginnings.
pub fn advances(run: &Run) -> Vec<f32> {
    let whole = measure(&run.clusters.concat(), run.is_rtl);
    // A joiner keeps an Arabic letter in the form that it has in the middle of a word.
    let joiner = if run.is_rtl { "\u{200d}" } else { "" };
    let mut advances = Vec::new();
    let mut pen = 0.0;
    for count in 1..run.clusters.len() {
        let beginning = run.clusters[..count].concat() + joiner;
        let end = measure(&beginning, run.is_rtl).min(whole).max(pen);
        advances.push(end - pen);
        pen = end;
    }
    advances.push(whole - pen);
    advances
}

/// Rasterizes the part of a run that lies in `clip`, at a font size of `size` pixels. The origin is
/// the left end of its baseline.
pub fn rasterize(run: &Run, size: f32, clip: Rect) -> Option<Mask> {
    let text = run.clusters.concat();
    let Rect { x, y, w, h } = clip;
    let mut coverage = vec![0; (w * h) as usize];
    // SAFETY: the script writes `w` by `h` bytes, which is the length of `coverage`.
    unsafe {
        draw_text(text.as_ptr(), text.len(), run.is_rtl, size, x, y, w, h, coverage.as_mut_ptr());
    }
    Some(Mask { rect: clip, coverage })
}
