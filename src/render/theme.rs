//! The colours of the board and of the interface.

use super::Rgba;
use crate::engine::{Color, SnakeId, limits};
use crate::frame::{ItemView, Palette, SnakeView};
use std::sync::OnceLock;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theme {
    pub name: &'static str,
    pub is_dark: bool,
    pub palette: Palette,
    /// The colour that was chosen for player 1. `players` and `others` already allow for it.
    pub chosen_color: Option<SnakeColor>,

    /// The colour behind everything else.
    pub background: Rgba,
    /// The background of cards and dialogues.
    pub panel: Rgba,
    /// The background of buttons and selected rows on a panel.
    pub raised: Rgba,
    /// The colour of outlines and dividers.
    pub border: Rgba,
    pub text: Rgba,
    pub muted: Rgba,
    pub accent: Rgba,
    /// The colour of text on an `accent` background.
    pub on_accent: Rgba,
    pub danger: Rgba,
    pub success: Rgba,
    /// A translucent colour that dims the screen behind a dialogue.
    pub scrim: Rgba,

    /// The two shades of the floor's checkerboard.
    pub floor: [Rgba; 2],
    pub wall: Rgba,
    /// The colour of the moon, and of the decorations on walls.
    pub moon: Rgba,
    /// The colour of the board where no light reaches.
    pub darkness: Rgba,
    pub food: Rgba,
    /// The colour of items other than food.
    pub item: Rgba,
    /// By default these differ enough for people with each common colour blindness.
    pub players: [Rgba; limits::PLAYERS],
    /// The colours of the snakes that mods add.
    pub others: [Rgba; 3],
    pub portals: [Rgba; 5],
}

/// A colour that a player can choose for their snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnakeColor {
    Teal,
    Blue,
    Violet,
    Pink,
    Orange,
    Yellow,
    Green,
    Grey,
}

impl SnakeColor {
    pub const ALL: [Self; 8] = [
        Self::Teal,
        Self::Blue,
        Self::Violet,
        Self::Pink,
        Self::Orange,
        Self::Yellow,
        Self::Green,
        Self::Grey,
    ];

    pub fn name(self) -> &'static str {
        ["teal", "blue", "violet", "pink", "orange", "yellow", "green", "grey"][self as usize]
    }

    pub fn by_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(name))
    }

    fn shade(self, theme: &Theme) -> Rgba {
        let (on_dark, on_light) = match self {
            Self::Teal => (0x55e0c0, 0x14998a),
            Self::Blue => (0x6fb4ff, 0x3274e8),
            Self::Violet => (0x7f63f1, 0x9160dd),
            Self::Pink => (0xff8fc7, 0xd9549b),
            Self::Orange => (0xffa24a, 0xe1831e),
            Self::Yellow => (0xfbf542, 0xa89400),
            Self::Green => (0x6fd638, 0x4a9412),
            Self::Grey => (0xd8dce8, 0x5c6072),
        };
        hex(if theme.is_dark { on_dark } else { on_light })
    }
}

/// Two snakes look alike unless the [`distance`] between their colours is more than this.
const ALIKE: u32 = 100;

/// Returns the sum of the differences in red, green and blue.
fn distance(a: Rgba, b: Rgba) -> u32 {
    a.bytes().into_iter().zip(b.bytes()).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}

const fn hex(rgb: u32) -> Rgba {
    Rgba::hex(rgb)
}

/// Returns the colours that a palette replaces, first for the dark theme and then for the light
/// one. The default palette replaces none.
#[rustfmt::skip]
fn surfaces(palette: Palette) -> Option<[[u32; 9]; 2]> {
    Some(match palette {
        Palette::Night => return None,
        //   backgr.   panel     raised    border    muted     floor     floor     wall      moon
        Palette::Moss => [
            [0x091712, 0x12261e, 0x1f3d30, 0x2f5643, 0x93b8a2, 0x142c22, 0x183327, 0x47774f, 0xdff5a6],
            [0xe6efdc, 0xfbfef5, 0xe1edd2, 0xbdd0ac, 0x51664b, 0xf3f3d3, 0xebecc4, 0x64936d, 0xc2d66e],
        ],
        Palette::Frost => [
            [0x071722, 0x102839, 0x1a3a51, 0x2a5877, 0x92b8d1, 0x103048, 0x133751, 0x528dad, 0xd6f3ff],
            [0xdfecf5, 0xfafdff, 0xdcebf6, 0xb4cde0, 0x4d6478, 0xf5fafe, 0xe8f3fb, 0x7fb4d6, 0x9ccbe8],
        ],
        Palette::Dusk => [
            [0x190d24, 0x2a173b, 0x43265c, 0x5d3879, 0xb99fd0, 0x2e1a44, 0x351e4d, 0x8d4f96, 0xffc2d8],
            [0xf8e8ec, 0xfffafc, 0xf5e2ef, 0xdcc3d6, 0x73566f, 0xf5e6f6, 0xefdcf1, 0xb07cb4, 0xf5b3c4],
        ],
        Palette::Ember => [
            [0x1a0d0b, 0x2c1814, 0x482720, 0x66392c, 0xcba695, 0x2f1a17, 0x371f1a, 0x934e32, 0xff9d4d],
            [0xf9e7d8, 0xfffbf5, 0xf8e4d2, 0xe2c8b0, 0x765a48, 0xfdefd6, 0xf9e6c6, 0xb87a60, 0xffb35c],
        ],
        Palette::Silver => [
            [0x111216, 0x1e2026, 0x31343e, 0x484c59, 0xa4a9b8, 0x24262e, 0x2a2c35, 0x6f7585, 0xf0f2fa],
            [0xe5e6eb, 0xfcfcfd, 0xe4e6ec, 0xc0c4cf, 0x595d6c, 0xf4f5f7, 0xeaebef, 0x9095a3, 0xb4b9c8],
        ],
    })
}

impl Theme {
    pub const DARK: Self = Self {
        name: "dark",
        is_dark: true,
        palette: Palette::Night,
        chosen_color: None,
        background: hex(0x0d1126),
        panel: hex(0x181e3d),
        raised: hex(0x283160),
        border: hex(0x394479),
        text: hex(0xeef0ff),
        muted: hex(0x9aa3d0),
        accent: hex(0xffd772),
        on_accent: hex(0x231c08),
        danger: hex(0xff7b80),
        success: hex(0x5fe0b7),
        scrim: Rgba(0xb807_0a1a),
        floor: [hex(0x1a2147), hex(0x1e2650)],
        wall: hex(0x4f5ba6),
        moon: hex(0xffe5a3),
        darkness: hex(0x04050e),
        food: hex(0xff5d6c),
        item: hex(0xffd772),
        players: [hex(0x55e0c0), hex(0xe06a14), hex(0x7f63f1), hex(0xfbf542)],
        others: [hex(0xb593ff), hex(0xff8fc7), hex(0x6fb4ff)],
        portals: [hex(0xc08bff), hex(0x4cc9ff), hex(0xffc94d), hex(0xff82c0), hex(0xa6e85c)],
    };

    pub const LIGHT: Self = Self {
        name: "light",
        is_dark: false,
        palette: Palette::Night,
        chosen_color: None,
        background: hex(0xf3efe6),
        panel: hex(0xfffdf8),
        raised: hex(0xe9e3f5),
        border: hex(0xcfc8dc),
        text: hex(0x232544),
        muted: hex(0x5f6283),
        accent: hex(0x5546cf),
        on_accent: hex(0xffffff),
        danger: hex(0xc22b3f),
        success: hex(0x0b7560),
        scrim: Rgba(0xb8f3_efe6),
        floor: [hex(0xe3efd3), hex(0xd9e9c6)],
        wall: hex(0x8d97c9),
        moon: hex(0xebbd63),
        darkness: hex(0x14152b),
        food: hex(0xe8404f),
        item: hex(0xe09a10),
        players: [hex(0x3274e8), hex(0xe1831e), hex(0x3d5c1a), hex(0x1c1250)],
        others: [hex(0x9160dd), hex(0xd9549b), hex(0x14998a)],
        portals: [hex(0x8a45d9), hex(0x0b8ac7), hex(0xc98200), hex(0xd63d8f), hex(0x4d9420)],
    };

    /// All themes, with the default first.
    pub const ALL: [&'static Self; 2] = [&Self::DARK, &Self::LIGHT];

    pub fn by_name(name: &str) -> Option<&'static Self> {
        Self::ALL.into_iter().find(|theme| theme.name.eq_ignore_ascii_case(name))
    }

    /// Returns this theme with the background, floor and wall colours of a palette. Snakes, items
    /// and portals keep their colours.
    pub fn in_palette(&self, palette: Palette) -> &'static Self {
        self.variant(palette, self.chosen_color)
    }

    /// Returns this theme with a colour for player 1, or with its default for `None`.
    pub fn with_snake_color(&self, color: Option<SnakeColor>) -> &'static Self {
        self.variant(self.palette, color)
    }

    fn variant(&self, palette: Palette, color: Option<SnakeColor>) -> &'static Self {
        const COLORS: usize = SnakeColor::ALL.len() + 1;
        static VARIANTS: [[[OnceLock<Theme>; COLORS]; Palette::ALL.len()]; 2] =
            [const { [const { [const { OnceLock::new() }; COLORS] }; Palette::ALL.len()] }; 2];
        let base = usize::from(!self.is_dark);
        let slot = &VARIANTS[base][palette as usize][color.map_or(0, |it| it as usize + 1)];
        slot.get_or_init(|| Self::ALL[base].tinted(palette).recolored(color))
    }

    /// Gives player 1 a colour. Any other snake that would look like it gets the one that is freed.
    fn recolored(mut self, color: Option<SnakeColor>) -> Self {
        let Some(chosen) = color.map(|color| color.shade(&self)) else { return self };
        let freed = std::mem::replace(&mut self.players[0], chosen);
        for other in self.players[1..].iter_mut().chain(&mut self.others) {
            if distance(*other, chosen) <= ALIKE {
                *other = freed;
            }
        }
        Self { chosen_color: color, ..self }
    }

    fn tinted(&self, palette: Palette) -> Self {
        let Some(surfaces) = surfaces(palette) else { return self.clone() };
        let [background, panel, raised, border, muted, even, odd, wall, moon] =
            surfaces[usize::from(!self.is_dark)].map(hex);
        let floor = [even, odd];
        let scrim = self.scrim.mix(background, 0.7);
        Self {
            palette,
            background,
            panel,
            raised,
            border,
            muted,
            scrim,
            floor,
            wall,
            moon,
            ..*self
        }
    }

    /// Returns the colour of a player, counted from 1.
    pub fn player(&self, id: SnakeId) -> Rgba {
        self.players[id.saturating_sub(1) as usize % self.players.len()]
    }

    /// Returns the colour that a mod gave this snake, or else the theme's default.
    pub fn snake_color(&self, snake: &SnakeView, players: u8) -> Rgba {
        let usual = match snake.id.checked_sub(u32::from(players) + 1) {
            None => self.player(snake.id),
            Some(other) => self.others[other as usize % self.others.len()],
        };
        snake.state.color.map_or(usual, |color| self.solid(color))
    }

    /// Returns the colour that a mod gave this item, or else the theme's default.
    pub fn item_color(&self, item: &ItemView) -> Rgba {
        item.color.map_or(if item.is_food { self.food } else { self.item }, |it| self.solid(it))
    }

    /// Returns a mod's colour as an opaque one, blended over the floor.
    pub fn solid(&self, color: Color) -> Rgba {
        let color = color.rgba().map_or(self.floor[0], Rgba::from_bytes);
        self.floor[0].mix(color, f32::from(color.alpha()) / 255.0)
    }

    /// Returns the colour of the portals with this digit.
    pub fn portal(&self, digit: u8) -> Rgba {
        self.portals[usize::from(digit.saturating_sub(1)) % self.portals.len()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Matrix = [[f32; 3]; 3];

    /// What each kind of eye makes of linear RGB, in the model of Machado, Oliveira and Fernandes
    /// (2009) at its full severity.
    #[rustfmt::skip]
    const VISIONS: [(&str, Matrix); 4] = [
        ("normal vision", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
        ("protanopia", [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]]),
        ("deuteranopia", [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]]),
        ("tritanopia", [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]]),
    ];

    /// Returns how a colour is seen, in the Oklab space, where black and white are 1 apart.
    fn seen(color: Rgba, vision: Matrix) -> [f32; 3] {
        #[rustfmt::skip]
        const TO_CONES: Matrix = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
        #[rustfmt::skip]
        const TO_OKLAB: Matrix = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];
        let apply =
            |matrix: Matrix, [x, y, z]: [f32; 3]| matrix.map(|[a, b, c]| a * x + b * y + c * z);
        let [red, green, blue, _] = color.bytes().map(|byte| match f32::from(byte) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        });
        let simulated = apply(vision, [red, green, blue]).map(|it| it.clamp(0.0, 1.0));
        apply(TO_OKLAB, apply(TO_CONES, simulated).map(f32::cbrt))
    }

    #[test]
    fn the_default_players_differ_with_each_colour_blindness() {
        for theme in Theme::ALL {
            for (name, vision) in VISIONS {
                let colors = theme.players.map(|color| seen(color, vision));
                for (index, a) in colors.iter().enumerate() {
                    for b in &colors[..index] {
                        let apart =
                            a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
                        assert!(
                            apart > 0.15,
                            "player {} in {} with {name}: {apart}",
                            index + 1,
                            theme.name
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn a_chosen_colour_shows_on_every_floor_and_is_like_no_other_snake() {
        for theme in in_every_palette() {
            for color in SnakeColor::ALL {
                let theme = theme.with_snake_color(Some(color)).in_palette(theme.palette);
                let own = theme.player(1);
                assert_eq!(own, color.shade(theme));
                assert!(theme.floor.iter().all(|&floor| own.contrast(floor) > 2.1), "{color:?}");
                for (index, &player) in theme.players.iter().enumerate() {
                    for &other in theme.players[index + 1..].iter().chain(&theme.others) {
                        assert!(distance(player, other) > ALIKE, "{color:?} in {}", theme.name);
                    }
                }
            }
        }
    }

    fn in_every_palette() -> impl Iterator<Item = &'static Theme> {
        Theme::ALL.into_iter().flat_map(|theme| Palette::ALL.map(|it| theme.in_palette(it)))
    }

    #[test]
    fn each_player_has_a_distinct_colour() {
        for theme in in_every_palette() {
            let colors = [&theme.players[..], &theme.others, &[theme.food, theme.wall]].concat();
            for (index, &player) in theme.players.iter().enumerate() {
                for &other in &colors[index + 1..] {
                    assert!(distance(player, other) > 100, "{player:x?} is like {other:x?}");
                }
            }
        }
    }

    #[test]
    fn all_that_lies_on_a_floor_shows_on_it() {
        for theme in in_every_palette() {
            let things =
                [&theme.players[..], &theme.others, &theme.portals, &[theme.food]].concat();
            for floor in theme.floor {
                assert!(theme.wall.contrast(floor) > 1.9, "{:?}", theme.palette);
                things
                    .iter()
                    .for_each(|it| assert!(it.contrast(floor) > 2.1, "{it:x?} on {floor:x?}"));
            }
        }
    }

    #[test]
    fn each_palette_gives_a_distinct_theme() {
        for theme in Theme::ALL {
            let looks = Palette::ALL.map(|palette| theme.in_palette(palette));
            assert_eq!(looks[5].in_palette(Palette::Night), theme);
            assert_eq!(Theme::by_name(&theme.name.to_uppercase()), Some(theme));
            for (index, a) in looks.iter().enumerate() {
                for b in &looks[..index] {
                    let apart = distance(a.wall, b.wall) + distance(a.floor[0], b.floor[0]);
                    assert!(apart > 80, "{:?} is like {:?}", a.palette, b.palette);
                }
            }
        }
    }

    #[test]
    fn text_is_readable_on_every_surface() {
        for theme in in_every_palette() {
            for surface in [theme.background, theme.panel, theme.raised] {
                for ink in [theme.text, theme.muted, theme.accent, theme.danger, theme.success] {
                    assert!(ink.contrast(surface) >= 4.5, "{ink:x?} on {surface:x?}");
                }
            }
            assert!(theme.on_accent.contrast(theme.accent) >= 4.5);
        }
    }
}
