//! Skeletons, skins, clips and postures, which need no world.

use super::*;

const BONES: [&str; 4] = ["hips", "back", "arm", "hand"];

impl Values<'_> {
    pub fn bone(&self) -> &'static str {
        if self.one_in(20) { "tail" } else { self.of(BONES) }
    }

    /// Usually a chain of the same names, so that one figure's postures suit another.
    pub fn skeleton(&self) -> Result<Skeleton> {
        let bone = |(place, name): (usize, &str)| match place {
            _ if self.one_in(60) => Bone::new(self.bone(), self.place(BONES.len())),
            0 => Bone::root(name),
            _ => with_some!(self, Bone::new(name, place - 1).at(self.vector(0.6)), rotated(self.rotation())),
        };
        Skeleton::new(BONES.into_iter().take(self.about(BONES.len())).enumerate().map(bone))
    }

    pub fn posture(&self, skeleton: &Skeleton) -> Result<Posture> {
        let rest = if self.one_in(12) { self.skeleton()?.rest() } else { skeleton.rest() };
        let mut posture = with_some!(self, rest.at(self.point()), rotated(self.rotation()));
        posture.set_local(self.bone(), self.transform())?;
        Ok(posture)
    }

    fn skin(&self) -> Result<Skin> {
        let weights = self.list(6, || self.list(self.of([1, 2]), || (self.index(BONES.len()), self.between(0.1, 1.0))));
        let last = self.list(self.about(1), || (self.place(BONES.len()), self.size(1.0)));
        let skin = Skin::new(self.vectors(7, 0.6), self.triangles(7), weights.into_iter().chain([last]))?;
        let skin = with_some!(self, skin, colored(self.components(1.0)));
        Ok(with_some!(self, skin, bound_by(&self.list(self.about(BONES.len()), || self.matrix()))?))
    }

    fn matrix(&self) -> [f32; 16] {
        let ([x, y, z], scale) = (self.components(1.0), self.size(1.0));
        [scale, 0.0, 0.0, 0.0, 0.0, scale, 0.0, 0.0, 0.0, 0.0, scale, 0.0, x, y, z, 1.0]
    }

    fn track(&self) -> Track {
        let times = (0..self.about(3)).map(|key| self.spoil(0.4 * key as f32));
        let track = match self.flag() {
            true => Track::rotation(self.bone(), times.map(|time| (time, self.rotation()))),
            false => Track::translation(self.bone(), times.map(|time| (time, self.vector(0.6)))),
        };
        with_some!(self, track, stepped(), cubic(self.list(self.about(3), || [0; 2].map(|_| self.components(1.0)))))
    }

    pub fn figure(&self) -> Result<Figure> {
        let mut figure = Figure::new(self.skeleton()?);
        if self.flag() {
            figure = figure.with_clip(Clip::new("wave", self.list(self.about(1), || self.track()))?)?;
        }
        Ok(with_some!(self, figure, with_skin(self.skin()?)?, scaled(self.size(2.0))?))
    }
}

pub fn call(v: &Values) -> Result<()> {
    let figure = v.figure()?;
    read!(v, figure, bounds);
    read!(v, figure.skeleton(), bones, find(v.bone()));
    for skin in figure.skins() {
        v.glance((skin.color(), skin.triangles()));
        v.see("weights", skin.weights().flatten().collect::<Vec<_>>());
    }
    for clip in figure.clips() {
        read!(v, figure.clip(clip.name())?, duration);
    }
    let posture =
        one_of!(v, figure.rest(), figure.sample("wave", v.signed(2.0))?, figure.cycle("wave", v.signed(2.0))?);
    read!(v, posture, origin, locals, poses, pose_of(v.bone()));
    v.see("deform", figure.deform(&posture)?);
    let blend = posture.blend(&v.posture(posture.skeleton())?, v.share())?;
    v.glance((blend.poses(), figure.deform(&blend)));
    Ok(())
}
