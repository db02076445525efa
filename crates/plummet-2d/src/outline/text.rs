//! Letters as outlines.

use super::{Outline, Region};
use crate::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use plummet_core::{Error, ErrorKind, Result, check};
use skrifa::outline::OutlinePen;
use skrifa::prelude::{FontRef, GlyphId, LocationRef, MetadataProvider, Size};

/// The size at which glyphs are read. The rest are shares of the size.
const EM: f32 = 1000.0;
const LINE_SPACING: f32 = 1.25;
/// What makes the built-in font heavy enough to be a body.
const BUILT_IN_WEIGHT: f32 = 0.04;
/// The length of the straight pieces that curves are cut into.
const PIECE: f32 = 0.03;
const MAX_CHARACTERS: usize = 100_000;

/// Words to be turned into one [`Outline`] for each letter.
///
/// ```
/// # use plummet_2d::*;
/// let letters = Text::new("SO FT", 200.0).at([540.0, 300.0]).outlines()?;
/// assert_eq!(letters.iter().map(|letter| letter.holes().count()).collect::<Vec<_>>(), [0, 1, 0, 0]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Text<'a> {
    words: &'a str,
    size: f32,
    position: Vec2,
    font: Option<&'a [u8]>,
    weight: Option<f32>,
    y_up: bool,
}

impl<'a> Text<'a> {
    /// In the built-in font, upright where y is down. `size` is the height of the font's em.
    pub fn new(words: &'a str, size: f32) -> Self {
        Self { words, size, position: Vec2::ZERO, font: None, weight: None, y_up: false }
    }

    /// Where the middle of the first line's baseline is. Every line is centred.
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// The bytes of a TrueType or OpenType file, or of a collection whose first font is used.
    pub fn font(self, file: &'a [u8]) -> Self {
        Self { font: Some(file), ..self }
    }

    /// Thickens every stroke on each side by this share of the size, up to 0.5. By default that is 0.04 for the built-in font,
    /// and nothing for yours.
    pub fn weight(self, weight: f32) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Upright in a world whose y is up.
    pub fn y_up(self) -> Self {
        Self { y_up: true, ..self }
    }

    /// One for each character that has ink, in reading order. Characters are set side by side, without kerning or ligatures.
    ///
    /// # Errors
    /// If the font is damaged or lacks a character, or a number is out of range.
    pub fn outlines(&self) -> Result<Vec<Outline>> {
        let scale = check::within("the text's size", self.size, 1e-6, 1e6)? / EM;
        let usual = if self.font.is_some() { 0.0 } else { BUILT_IN_WEIGHT };
        let weight = EM * check::within("the text's weight", self.weight.unwrap_or(usual), 0.0, 0.5)?;
        if self.words.chars().count() > MAX_CHARACTERS {
            return Err(Error::new(
                ErrorKind::LimitExceeded,
                format!("a text has more than {MAX_CHARACTERS} characters"),
            ));
        }
        let font = FontRef::from_index(self.font.unwrap_or(epaint_default_fonts::UBUNTU_LIGHT), 0).map_err(damaged)?;
        let metrics = font.glyph_metrics(Size::new(EM), LocationRef::default());
        let (stretch, mut letters) = (Vec2::new(scale, if self.y_up { scale } else { -scale }), Vec::new());
        for (row, line) in self.words.lines().enumerate() {
            let glyphs = line.chars().map(|character| glyph_of(&font, character)).collect::<Result<Vec<_>>>()?;
            let advance = |&glyph: &GlyphId| metrics.advance_width(glyph).unwrap_or(0.0) + 2.0 * weight;
            let mut pen =
                Vec2::new(weight - 0.5 * glyphs.iter().map(advance).sum::<f32>(), -LINE_SPACING * EM * row as f32);
            for glyph in &glyphs {
                if let Some(letter) = ink(&font, *glyph, weight)? {
                    letters.push(letter.mapped(|point| self.position + (pen + point).scale(stretch))?);
                }
                pen.x += advance(glyph);
            }
        }
        Ok(letters)
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidFile, format!("the font cannot be read: {cause}"))
}

fn glyph_of(font: &FontRef, character: char) -> Result<GlyphId> {
    let glyph = font.charmap().map(character).or_else(|| font.charmap().map(' ').filter(|_| character.is_whitespace()));
    glyph.ok_or_else(|| check::unsupported(format!("the font has no {character:?}")))
}

fn ink(font: &FontRef, glyph: GlyphId, weight: f32) -> Result<Option<Outline>> {
    let mut tracer = Tracer::default();
    let outline =
        font.outline_glyphs().get(glyph).ok_or_else(|| damaged(format_args!("glyph {glyph} has no outline")))?;
    outline.draw(Size::new(EM), &mut tracer).map_err(damaged)?;
    let contours = tracer.0.into_iter().map(|contour| super::checked_points("a glyph", contour).map_err(damaged));
    let region = contours.map(|contour| Ok(super::widened(&contour?))).collect::<Result<Region>>()?;
    let mut islands = region.simplify_shape(FillRule::NonZero);
    if weight > 0.0 && !islands.is_empty() {
        islands = islands.outline(&OutlineStyle::new(f64::from(weight)).line_join(LineJoin::Miter(1.0)));
    }
    Ok(Outline::of_regions(&islands).ok())
}

/// Gathers a glyph's contours.
#[derive(Default)]
struct Tracer(Vec<Vec<Vec2>>);

impl Tracer {
    /// A Bézier curve from the last point through these controls.
    fn curve<const N: usize>(&mut self, controls: [[f32; 2]; N]) {
        let Some(contour) = self.0.last_mut() else { return };
        let all: Vec<Vec2> = contour.last().copied().into_iter().chain(controls.map(Vec2::from)).collect();
        let length: f32 = all.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        let pieces = if N == 1 { 1 } else { ((length / (PIECE * EM)) as usize).clamp(2, 32) };
        contour.extend((1..=pieces).map(|piece| {
            let (mut points, t) = (all.clone(), piece as f32 / pieces as f32);
            while points.len() > 1 {
                points = points.windows(2).map(|ends| ends[0].lerp(ends[1], t)).collect();
            }
            points[0]
        }));
    }
}

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(vec![Vec2::new(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.curve([[x, y]]);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.curve([[cx, cy], [x, y]]);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.curve([[ax, ay], [bx, by], [x, y]]);
    }

    fn close(&mut self) {}
}
