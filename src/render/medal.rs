use super::{Canvas, Point, Rgba, Theme};
use crate::level::Medal;

impl Canvas {
    /// Draws a medal on its ribbon. With `None`, it draws an empty ring in its place.
    pub fn medal(&mut self, (x, y): Point, radius: f32, medal: Option<Medal>, theme: &Theme) {
        let (at, disc) = ((x, y + radius * 0.25), radius * 0.75);
        let Some(medal) = medal else {
            return self.ring(at, disc * 0.9, radius * 0.14, theme.border);
        };
        for (side, ribbon) in [(-1.0, 0x4f7fe8), (1.0, 0xe8505f)] {
            let corners = [(0.75, -1.0), (0.2, -1.0), (-0.25, 0.0), (0.3, 0.0)];
            let corners = corners.map(|(dx, dy)| (x + side * dx * radius, y + dy * radius));
            self.polygon(&corners, Rgba::hex(ribbon));
        }
        let metal = Rgba::hex([0xd98c50, 0xc9cedb, 0xf7c531][medal as usize]);
        self.circle(at, disc, metal.darken(0.3));
        self.circle(at, disc * 0.86, metal);
        // Draw I for gold, II for silver and III for bronze, for players who cannot tell the
        // colours apart.
        let bars = 3 - medal as usize;
        for bar in 0..bars {
            let x = x + (bar as f32 - (bars - 1) as f32 / 2.0) * disc * 0.42;
            let (top, foot) = ((x, at.1 - disc * 0.32), (x, at.1 + disc * 0.32));
            self.line(top, foot, disc * 0.2, metal.darken(0.45));
        }
    }
}
