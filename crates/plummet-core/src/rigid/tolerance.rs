//! Every tolerance of the pipeline, with its reason. Lengths are in metres.

/// Substeps per second, unless the user sets a count. Contacts can be only as stiff as this allows, so holding it
/// fixed makes a scene behave alike at any step length.
pub const SUBSTEP_RATE: f32 = 240.0;
/// The most substeps in a step.
pub const MAX_SUBSTEPS: u32 = 256;

/// Shapes this close have a manifold even at rest, so that the solver can stop what it sets moving itself.
pub const CONTACT_MARGIN: f32 = 0.0125;
/// A manifold is kept while its pair moves less than this. Under the margin, so no new point can land unseen.
pub const REUSE_DISTANCE: f32 = 0.005;
/// For small shapes, the same as a share of their inner radius.
pub const REUSE_SHARE: f32 = 0.02;
/// An obstacle that a shape would overlap by less than this is a seam or a graze, and is not hit.
pub const LIP: f32 = 0.003;

/// Shapes this close count as touching, even if neither pushes the other.
pub const TOUCH_GAP: f32 = 0.001;
/// Once they do, they go on touching up to this gap, so that a rattle is one contact.
pub const RELEASE_GAP: f32 = 0.005;

/// The most that a box in the tree is padded by, so that small moves need no search for new pairs.
pub const BOX_PADDING: f32 = 0.05;
/// A box in the tree also covers this many further steps of travel.
pub const BOX_FORESIGHT: f32 = 2.0;

/// The fastest that overlapping bodies are pushed apart, in m/s.
pub const PUSH_OUT_SPEED: f32 = 3.0;
/// Contacts that slip faster than this, in m/s, have dynamic friction.
pub const SLIP_SPEED: f32 = 0.02;
/// Slower impacts, in m/s, do not bounce.
pub const BOUNCE_SPEED: f32 = 0.1;

/// A body whose every point is slower than this, in m/s, is at rest.
pub const REST_SPEED: f32 = 0.03;
/// The same for an island that touches no scenery, which has nothing to stop it and may only sleep if truly still.
pub const FREE_REST_SPEED: f32 = 1e-5;
/// An island sleeps when all its bodies have been at rest for this many seconds.
pub const REST_TIME: f32 = 0.5;

/// A kick of more than this many times the outside forces is taken for an impact, and is not split in two.
pub const STEADY_KICK: f32 = 4.0;

/// A body that joints pull on swings about its centre like a taut string, faster the smaller its inertia. A moment of
/// this share of `h² × force × arm` keeps that swing within √2 radians a substep, and so stable (the geometric
/// stiffness of Tournier and others, 2015, lumped into the inertia).
pub const TENSION_INERTIA: f32 = 0.5;
/// A link between two joints gets this many times as much, so that it is also ready for a slack chain's snap.
pub const LINK_MARGIN: f32 = 8.0;
/// For how many seconds a body remembers its joints' pull. An inertia that followed each tremor would feed it.
pub const TENSION_MEMORY: f32 = 1.0;

/// A body is slim if its least moment is under this share of its middle one.
///
/// Contacts keep the levers and the inertia that they had at the start of the step. Once a slim body's long axis has
/// swung away from where it was, an impulse meant to spin it about that axis would tumble it as fast, with many times
/// the energy. So contacts see such a body's spin with the swing taken out. Joints follow the body itself, so a
/// jointed one is instead made less slim while it swings fast.
pub const SLIM: f32 = 0.4;

/// The last step's forces are not repeated on a body whose rim they would give more than this, in m/s, in one substep.
pub const JOLT_SPEED: f32 = 10.0;

/// Where the direct solver has been, friction may change a slip by this many m/s more than it takes to stop it.
///
/// The bound of friction follows the load, and a hundredth of a heavy body's would fire off a sliver under it. The rest of
/// such a change waits for the direct solver, which changes the sliver's other contacts to match.
pub const RELEASE_SPEED: f32 = 0.25;
/// Only friction under this many times its static bound waits so.
pub const LINGERING_FRICTION: f32 = 1.04;
