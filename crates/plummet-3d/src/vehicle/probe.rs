//! The search for the ground under a wheel.

use super::machine::{Corner, Ground};
use super::{Wheel, WheelProbe};
use crate::collide;
use crate::geometry::{Convex, Core, Geometry};
use crate::space::Space3;
use crate::world::State;
use plummet_core::math::Real;
use plummet_core::rigid::tolerance::CONTACT_MARGIN;
use plummet_core::rigid::{Body, Material, Role, Slide, Space, mix_materials};
use plummet_core::{Point, Pose, Quat, Vec3};
use std::f32::consts::FRAC_1_SQRT_2;

/// A wheel cannot stand on a surface whose normal has less than this along its strut: about 78 degrees.
const STEEPEST: f32 = 0.2;
/// The sine of the camber over which a cylinder's contact moves out to its edge. A jump would make the chassis chatter.
const EDGE_CAMBER: f32 = 0.2;
/// Normals with a larger dot product are of one slope.
const ALIKE: f32 = 0.98;
/// Lays a cylinder, which stands along y, along the axle.
const ONTO_AXLE: Quat = Quat::from_xyzw(0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2);

#[derive(Default)]
pub(super) struct Buffers {
    parts: Vec<u32>,
    geometry: collide::Scratch,
}

/// What the solver needs to know of the ground under a wheel, in world axes.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub ground: Ground,
    /// The suspension's length when the wheel touches.
    pub length: f32,
    /// The cosine between the normal and the strut.
    pub incline: f32,
    pub axle: Vec3,
    /// To the contact, from the centres of mass of the chassis and of the ground.
    pub levers: [Vec3; 2],
    /// Of a conveyor.
    pub surface_velocity: Vec3,
    pub rolling_resistance: f32,
}

#[derive(Clone, Copy)]
struct Hit {
    length: f32,
    normal: Vec3,
    triangle: Option<u32>,
    part: u32,
}

/// The part whose collision rules the wheels follow: the chassis's oldest solid one.
pub(super) fn deputy(state: &State, chassis: u32) -> Option<u32> {
    state.parts_of(chassis).filter(|&part| !state.colliders[state.parts[part].collider].def.sensor).last()
}

/// One wheel's probe.
pub(super) struct Probe<'a> {
    state: &'a State,
    chassis: &'a Body,
    wheel: &'a Wheel,
    kind: WheelProbe,
    /// The wheel at its bump stop, with its axle along y.
    start: Pose,
    down: Vec3,
    /// How far the hub goes from there. It covers the coming step, so that a falling wheel lands on time.
    reach: f32,
    dt: f32,
}

impl<'a> Probe<'a> {
    pub fn new(state: &'a State, chassis: &'a Body, corner: &'a Corner, kind: WheelProbe, dt: f32) -> Self {
        let (wheel, pose) = (&corner.wheel, chassis.pose());
        let rotation = pose.rotation * wheel.swivel(corner.posture.steer) * ONTO_AXLE;
        let start = Pose { position: pose.to_world(wheel.hub(wheel.shortest())), rotation };
        let down = pose.rotation * -wheel.strut();
        let falling = chassis.velocity_at(start.position - chassis.centre).dot(down).greater(0.0);
        let reach = wheel.suspension_travel + falling * dt + CONTACT_MARGIN;
        Self { state, chassis, wheel, kind, start, down, reach, dt }
    }

    /// The highest ground among what `deputy` collides with.
    pub fn find(&self, deputy: u32, buffers: &mut Buffers) -> Option<Footing> {
        let Wheel { radius, width, .. } = *self.wheel;
        let solid = Geometry::Convex(match self.kind {
            WheelProbe::Cylinder => {
                Convex { core: Core::Frustum { half_height: 0.5 * width, bottom: radius, top: radius }, rounding: 0.0 }
            }
            _ => Convex { core: Core::Point, rounding: radius },
        });
        let bounds = solid.bounds(self.start.rotation).swept(self.down * self.reach).placed(self.start.position);
        buffers.parts.clear();
        self.state.parts_near(bounds, &mut buffers.parts);
        let seen = buffers.parts.iter().filter(|&&part| {
            self.state.may_collide([deputy, part])
                && self.state.bodies[self.state.parts[part].body].role != Role::Character
        });
        let hits = seen.filter_map(|&part| self.hit(&solid, part, &mut buffers.geometry));
        hits.min_by(|a, b| a.length.total_cmp(&b.length).then(a.part.cmp(&b.part))).map(|hit| self.footing(hit))
    }

    fn hit(&self, solid: &Geometry, index: u32, scratch: &mut collide::Scratch) -> Option<Hit> {
        let part = &self.state.parts[index];
        let body = &self.state.bodies[part.body];
        let pose = body.centred() * part.centred(body);
        if self.kind != WheelProbe::Ray {
            let hit = self.sweep(solid, index, pose, scratch)?;
            if self.bears(&hit) {
                return Some(hit);
            }
        }
        // A wall can hide the floor of the same mesh from a solid, but not from a ray.
        self.cast(index, pose).filter(|hit| self.bears(hit))
    }

    fn sweep(&self, solid: &Geometry, part: u32, pose: Pose, scratch: &mut collide::Scratch) -> Option<Hit> {
        let (start, direction) = (self.start.relative_to(pose), pose.rotation.inverse() * self.down);
        let slide = Slide { start, direction, length: self.reach, max: self.reach, escaping: false };
        let (distance, meeting) = Space3::slide(&self.state.parts[part].geometry, solid, &slide, scratch)?;
        let sunk = meeting.depth.greater(0.0) / (-direction.dot(meeting.normal)).greater(STEEPEST);
        let (length, normal) = (self.wheel.shortest() + distance - sunk, pose.rotation * meeting.normal);
        Some(Hit { length, normal, triangle: meeting.triangle, part })
    }

    fn cast(&self, part: u32, pose: Pose) -> Option<Hit> {
        let (origin, direction) = (pose.to_local(self.start.position), pose.rotation.inverse() * self.down);
        let hit = self.state.parts[part].geometry.cast_ray(origin, direction, self.reach + self.wheel.radius, true)?;
        let (length, normal) = (self.wheel.shortest() + hit.distance - self.wheel.radius, pose.rotation * hit.normal);
        (hit.distance > 0.0).then_some(Hit { length, normal, triangle: hit.triangle, part })
    }

    /// Whether the wheel can stand there. It passes a one-way collider until it is clear above it.
    fn bears(&self, hit: &Hit) -> bool {
        let collider = &self.state.colliders[self.state.parts[hit.part].collider];
        let is_open = |side: Vec3| {
            let side = self.state.bodies[collider.body].rotation * (collider.def.transform.rotation * side);
            hit.normal.dot(side) > 0.5 && hit.length > self.wheel.shortest() - 0.25 * self.wheel.radius
        };
        -hit.normal.dot(self.down) > STEEPEST && collider.def.one_way.is_none_or(is_open)
    }

    /// From the hub to where the tyre touches a surface with this normal.
    fn spoke(&self, normal: Vec3, axle: Vec3) -> Vec3 {
        let (camber, Wheel { radius, width, .. }) = (normal.dot(axle), *self.wheel);
        match self.kind {
            WheelProbe::Ray => self.down * radius,
            WheelProbe::Sphere => normal * -radius,
            WheelProbe::Cylinder => {
                let across = 0.5 * width * (camber / EDGE_CAMBER).within(-1.0, 1.0);
                (normal - axle * camber).normalize() * -radius - axle * across
            }
        }
    }

    /// The normal of the slope that the wheel climbs in the coming step. On an edge, such as a kerb's, that ends once the
    /// hub is over it, and the normal where it touches would launch a fast vehicle.
    fn slope(&self, normal: Vec3, part: u32, point: Point) -> Vec3 {
        let (part, incline) = (&self.state.parts[part], -normal.dot(self.down));
        let Some(uphill) = (-normal - self.down * incline).try_normalize().filter(|_| incline < ALIKE) else {
            return normal;
        };
        let (body, radius) = (&self.state.bodies[part.body], self.wheel.radius);
        let (pose, onward) = (body.centred() * part.centred(body), (uphill - normal * normal.dot(uphill)).normalize());
        let from = pose.to_local(point + (normal + onward * 0.2) * radius);
        let ahead = part.geometry.cast_ray(from, pose.rotation.inverse() * -normal, 1.2 * radius, true);
        let run = (self.chassis.velocity_at(point - self.chassis.centre) - body.velocity_at(point - body.centre))
            .dot(uphill)
            * self.dt;
        let rise = radius * (1.0 - incline);
        let is_cleared = run * -normal.dot(uphill) > rise * incline;
        match is_cleared && ahead.is_none_or(|hit| (pose.rotation * hit.normal).dot(normal) < ALIKE) {
            true => (self.down * -run - uphill * rise).normalize(),
            false => normal,
        }
    }

    fn footing(&self, Hit { length, normal, triangle, part: index }: Hit) -> Footing {
        let (state, part, axle) = (self.state, &self.state.parts[index], self.start.rotation * -Vec3::Y);
        let (def, body) = (&state.colliders[part.collider].def, &state.bodies[part.body]);
        let drop = length.lesser(self.wheel.suspension_length) - self.wheel.shortest();
        let point = self.start.position + (self.down * drop + self.spoke(normal, axle));
        let normal = self.slope(normal, index, point);
        let tyre = Material::new().friction(self.wheel.grip);
        let [at_rest, sliding, _, rolling] = mix_materials(def.material_of(triangle.unwrap_or(u32::MAX)), &tyre, 0.0);
        let belt = body.rotation * (def.transform.rotation * def.surface_velocity);
        Footing {
            ground: Ground {
                body: state.infos.id(part.body),
                collider: state.colliders.id(part.collider),
                triangle,
                point: self.chassis.pose().to_local(point),
                normal,
                friction: [at_rest, sliding],
            },
            length,
            incline: -normal.dot(self.down),
            axle,
            levers: [point - self.chassis.centre, point - body.centre],
            surface_velocity: belt - normal * normal.dot(belt),
            rolling_resistance: rolling,
        }
    }
}
