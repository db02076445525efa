//! The hash that tells whether two states agree, and the search for where they do not.

use super::{Extras, Role, Space, State};
use crate::random::scramble;
use crate::store::Id;

/// Takes the numbers that describe a world's motion.
pub trait Digest {
    /// The fields that follow are of this object.
    fn object(&mut self, kind: &'static str, id: Id, name: Option<&str>);
    fn field(&mut self, field: &'static str, numbers: impl IntoIterator<Item = impl Into<f64>>);
}

struct Hash(u64);

impl Digest for Hash {
    fn object(&mut self, _: &'static str, _: Id, _: Option<&str>) {}

    fn field(&mut self, _: &'static str, numbers: impl IntoIterator<Item = impl Into<f64>>) {
        self.0 =
            numbers.into_iter().fold(self.0, |hash, number| scramble(hash ^ number.into().to_bits()).wrapping_add(1));
    }
}

/// One field of one object.
#[derive(Clone)]
struct Line {
    kind: &'static str,
    id: Id,
    name: Option<String>,
    field: &'static str,
    numbers: Vec<f64>,
}

#[derive(Default)]
struct Transcript {
    object: Option<Line>,
    lines: Vec<Line>,
}

impl Digest for Transcript {
    fn object(&mut self, kind: &'static str, id: Id, name: Option<&str>) {
        self.object = Some(Line { kind, id, name: name.map(Into::into), field: "", numbers: Vec::new() });
    }

    fn field(&mut self, field: &'static str, numbers: impl IntoIterator<Item = impl Into<f64>>) {
        let numbers = numbers.into_iter().map(Into::into).collect();
        self.lines.extend(self.object.clone().map(|object| Line { field, numbers, ..object }));
    }
}

/// The first field in which two states differ.
pub struct Mismatch {
    pub label: String,
    /// If the object is a body of the pipeline in the first state.
    pub body: Option<(Role, Id)>,
    pub field: &'static str,
    pub values: [Vec<f64>; 2],
}

impl<S: Space> State<S> {
    /// The poses, velocities and sleep of all bodies, in the order of their creation, and then the extras.
    fn digest(&self, digest: &mut impl Digest) {
        let dimensions = if S::FLAT { 2 } else { 3 };
        for index in self.infos.indices() {
            let body = &self.bodies[index];
            digest.object(body.role.noun(), self.infos.id(index), self.infos[index].name.as_deref());
            digest.field("position", body.centre.to_array().into_iter().take(dimensions));
            digest.field("rotation", body.rotation.to_array());
            digest.field("linear_velocity", body.linear_velocity.to_array().into_iter().take(dimensions));
            digest.field("angular_velocity", body.angular_velocity.to_array().into_iter().skip(2 * (3 - dimensions)));
            digest.field("asleep", [u8::from(self.is_asleep(index))]);
            if let Some(place) = (body.role == Role::Character).then(|| self.character_of(index)).flatten() {
                self.characters[place].digest(digest);
            }
        }
        S::Extras::digest(self, digest);
    }

    pub fn hash(&self) -> u64 {
        let mut hash = Hash(0);
        self.digest(&mut hash);
        hash.0
    }

    pub fn mismatch(&self, other: &Self) -> Option<Mismatch> {
        let [own, others] = [self, other].map(|state| {
            let mut transcript = Transcript::default();
            state.digest(&mut transcript);
            transcript.lines
        });
        let essence =
            |line: &Line| (line.field, line.numbers.iter().map(|number| number.to_bits()).collect::<Vec<_>>());
        let place =
            (0..own.len().max(others.len())).find(|&i| own.get(i).map(essence) != others.get(i).map(essence))?;
        let (line, field, values) = match (own.get(place), others.get(place)) {
            (Some(a), Some(b)) if (a.kind, a.id) == (b.kind, b.id) => (a, a.field, [a, b].map(|it| it.numbers.clone())),
            (Some(a), _) if !others.iter().any(|b| (a.kind, a.id) == (b.kind, b.id)) => {
                (a, "exists", [vec![1.0], vec![0.0]])
            }
            (a, b) => (b.or(a)?, "exists", [vec![0.0], vec![1.0]]),
        };
        let roles = self.infos.find(line.id).map(|index| self.bodies[index].role);
        let label = match &line.name {
            Some(name) => format!("{} \"{name}\"", line.kind),
            None => format!("{} {:?}", line.kind, line.id),
        };
        let body = roles.filter(|&role| role.noun() == line.kind).map(|role| (role, line.id));
        Some(Mismatch { label, body, field, values })
    }
}
