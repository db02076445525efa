//! Outlines and text, which need no world.

use super::*;

impl Values<'_> {
    pub fn outline(&self) -> Result<Outline> {
        one_of!(
            self,
            Outline::new(self.vectors(5, 0.6)),
            Outline::from_contours(self.list(self.about(2), || self.vectors(3, 0.6))),
            Outline::of(&Shape::rectangle(self.length(1.0), self.length(1.0))),
            Outline::new(self.star()),
        )
    }

    fn star(&self) -> Vec<Vec2> {
        let (size, middle) = (self.length(1.0), self.vector(0.2));
        (0..7).map(|ray| middle + Vec2::from_angle(0.9 * ray as f32) * (size * self.between(0.3, 0.7))).collect()
    }
}

pub fn call(v: &Values) -> Result<()> {
    #[cfg(feature = "text")]
    if v.one_in(8) {
        return write(v);
    }
    let (outline, stretch, shift) = (v.outline()?, v.components::<2>(2.0), v.vector(1.0));
    one_of!(
        v,
        read(&outline, v),
        read(&outline.centered()?, v),
        read(&outline.mapped(|point| point.scale(stretch.into()) + shift)?, v),
        outline.fractured(v.fracture())?.iter().for_each(|piece| read(piece, v)),
    );
    Ok(())
}

pub fn read(outline: &Outline, v: &Values) {
    read!(v, outline, area, centroid, bounds, contains(v.vector(1.0)));
    v.see("contours", [outline.contours().count(), outline.holes().count(), outline.islands().count()]);
}

#[cfg(feature = "text")]
fn write(v: &Values) -> Result<()> {
    let no_font = v.list(v.index(64), || v.bits() as u8);
    let text = Text::new(v.of(["", "i", "B\n8", " \t", "é", "\u{0}", "字"]), v.length(1.0));
    let text = with_some!(v, text, at(v.vector(2.0)), weight(v.size(0.2)), y_up(), font(&no_font));
    for letter in text.outlines()? {
        read(&letter, v);
        v.glance(Shape::outline(&letter).validate());
    }
    Ok(())
}
