//! UsdPhysics import.
//!
//! ```
//! # use plummet_3d::{Error, World};
//! # use plummet_assets::usd::{Import, Scene};
//! let scene = Scene::from_usda(
//!     r#"#usda 1.0
//!     (metersPerUnit = 1)
//!     def Sphere "ball" (apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI"]) {}"#,
//! )?;
//! let mut world = World::new();
//! let added = scene.add_to(&mut world, Import::new().group("props"))?;
//! world.step(1.0 / 60.0)?;
//! assert!(world.body(added.body("/ball").unwrap())?.position().y < 0.0);
//! # Ok::<(), Error>(())
//! ```

mod build;
mod import;
mod model;
mod read;
mod scene;
mod stage;
mod warning;

pub use import::{Import, Imported};
pub use scene::Scene;
pub use warning::Warning;
