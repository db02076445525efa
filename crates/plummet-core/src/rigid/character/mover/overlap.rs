//! Getting out of what the probe is in. When it cannot get out of everything, scenery has the last word.

use super::{AT_REST, Brush, Mover};
use crate::math::{Real, Vec3};
use crate::rigid::tolerance::CONTACT_MARGIN;
use crate::rigid::{BodyKind, Role, Space};

/// An overlap of less than this many metres is what a sweep lets pass.
const SLOP: f32 = 3e-4;
/// How often it looks again, and how often it goes over what it has seen.
const ROUNDS: usize = 5;
const PASSES: usize = 6;
/// At how many heights a probe that is buried looks for room.
const RESCUES: u8 = 8;

/// Who yields to whom.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Firmness {
    Loose,
    Driven,
    Fixed,
}

impl<S: Space> Mover<'_, S> {
    /// Leaves in `brushes` what it is near afterwards.
    pub(super) fn get_clear(&mut self) {
        for round in 1..=ROUNDS {
            self.scout.survey(self.at, self.brushes);
            let shift = self.way_out(if round + 1 < ROUNDS { Firmness::Loose } else { Firmness::Fixed });
            if shift.length() <= AT_REST {
                break;
            }
            self.at += shift;
            if round == ROUNDS {
                self.scout.survey(self.at, self.brushes);
            }
        }
        if self.is_buried() {
            self.surface();
        }
    }

    fn firmness(&self, brush: &Brush) -> Firmness {
        let body = self.scout.body_of(brush.part);
        match body.kind {
            BodyKind::Static => Firmness::Fixed,
            BodyKind::Kinematic if body.role != Role::Character => Firmness::Driven,
            _ => Firmness::Loose,
        }
    }

    /// How far it has to go along a brush's normal. Negative if it has room.
    fn excess(&self, brush: &Brush) -> f32 {
        // What is loose may come through the skin, and rest against the shape itself, without moving it.
        let leans = self.firmness(brush) == Firmness::Loose && !self.is_walkable(brush.normal);
        -brush.gap - (self.gait.skin + 0.5 * CONTACT_MARGIN).only(leans)
    }

    /// The shift that frees it from all that is at least this firm, as far as the brushes tell.
    fn way_out(&self, least: Firmness) -> Vec3 {
        let from = |least: Firmness| self.brushes.iter().filter(move |brush| self.firmness(brush) >= least);
        if from(least).all(|brush| self.excess(brush) <= SLOP) {
            return Vec3::ZERO;
        }
        let mut shift = Vec3::ZERO;
        for firmness in [Firmness::Loose, Firmness::Driven, Firmness::Fixed].into_iter().filter(|&it| it >= least) {
            if firmness == Firmness::Fixed {
                // Any further, and it could be shoved through a wall that it has not seen yet.
                shift = shift * (0.5 * self.girth * shift.length().inverse_or_zero()).lesser(1.0);
            }
            for brush in (0..PASSES).flat_map(|_| from(firmness)) {
                shift += brush.normal * (self.excess(brush) - brush.normal.dot(shift)).greater(0.0);
            }
        }
        shift
    }

    fn is_buried(&self) -> bool {
        let deep = |brush: &Brush| -brush.gap > self.gait.skin + 0.25 * self.girth;
        self.brushes.iter().any(|brush| deep(brush) && self.firmness(brush) == Firmness::Fixed)
    }

    /// Looks for room above, since the pieces of a floor may each push it sideways into the next.
    fn surface(&mut self) {
        let start = self.at;
        for rescue in (1..=RESCUES).chain([0]) {
            self.at = start + self.up * (self.height * f32::from(rescue) / f32::from(RESCUES));
            self.scout.survey(self.at, self.brushes);
            if self.brushes.iter().all(|brush| self.firmness(brush) < Firmness::Fixed || self.excess(brush) <= SLOP) {
                return;
            }
        }
    }
}
