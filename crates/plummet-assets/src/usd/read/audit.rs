//! Warns of the physics in a file that nothing else reads.

use std::collections::BTreeMap;

use super::Reader;
use super::joints::JOINT_TYPES;
use super::materials::has_unread_density;
use crate::usd::Warning;
use crate::usd::stage::Prim;

/// The attributes, after `physics:`, of each type and API schema. Those of `PhysicsJoint` belong to every joint.
const ATTRIBUTES: [(&str, &str); 14] = [
    ("PhysicsScene", "gravityDirection gravityMagnitude"),
    ("PhysicsRigidBodyAPI", "rigidBodyEnabled kinematicEnabled startsAsleep velocity angularVelocity simulationOwner"),
    ("PhysicsMassAPI", "mass density centerOfMass diagonalInertia principalAxes"),
    ("PhysicsCollisionAPI", "collisionEnabled simulationOwner"),
    ("PhysicsMeshCollisionAPI", "approximation"),
    ("PhysicsMaterialAPI", "staticFriction dynamicFriction restitution density"),
    ("PhysicsCollisionGroup", "filteredGroups invertFilteredGroups mergeGroup"),
    ("PhysicsFilteredPairsAPI", "filteredPairs"),
    ("PhysicsArticulationRootAPI", ""),
    (
        "PhysicsJoint",
        "body0 body1 localPos0 localPos1 localRot0 localRot1 jointEnabled collisionEnabled breakForce breakTorque \
         excludeFromArticulation",
    ),
    ("PhysicsRevoluteJoint", "axis lowerLimit upperLimit"),
    ("PhysicsPrismaticJoint", "axis lowerLimit upperLimit"),
    ("PhysicsSphericalJoint", "axis coneAngle0Limit coneAngle1Limit"),
    ("PhysicsDistanceJoint", "minDistance maxDistance"),
];

/// How the names of other simulators' schemas begin.
const VENDORS: [&str; 4] = ["Physx", "Mjc", "Newton", "OmniPhysics"];

impl Reader<'_> {
    /// Exporters repeat a flaw on every prim, so each finding is reported once, with a count.
    pub(super) fn audit(&mut self) {
        let mut found = BTreeMap::<String, (usize, usize)>::new();
        for index in 0..self.stage.prims.len() {
            for finding in self.findings(index) {
                found.entry(finding).or_insert((index, 0)).1 += 1;
            }
        }
        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_by_key(|(_, (first, _))| *first);
        for (finding, (first, count)) in found {
            self.warn(first, if count > 1 { format!("{finding} (here and on {} more)", count - 1) } else { finding });
        }
        if self.model.bodies.is_empty() {
            self.warnings.push(Warning::new("/", "the stage has no rigid bodies and no colliders"));
        }
    }

    fn findings(&self, index: usize) -> Vec<String> {
        let prim = &self.stage.prims[index];
        let kind = prim.type_name.as_str();
        if is_foreign(kind) {
            return vec![format!("the prim is left out: {kind} is not a type of UsdPhysics")];
        }
        let foreign = prim.schemas.iter().filter(|schema| is_foreign(schema));
        let mut foreign: Vec<_> = foreign.filter_map(|schema| schema.split(':').next()).collect();
        foreign.dedup();
        let mut findings: Vec<_> =
            foreign.iter().map(|name| format!("{name} is ignored: it is not part of UsdPhysics")).collect();
        findings.extend(prim.property_names().filter_map(|name| attribute_flaw(prim, name)));
        let moves_a_body = || self.stage.subtree(index).any(|below| self.body_of[below].is_some());
        if prim.animated && (kind.starts_with("Physics") || moves_a_body()) {
            findings.push("animation is ignored: the default value, or else the first frame's, is used".into());
        }
        if kind == "PointInstancer" {
            findings.push("a PointInstancer's instances are left out".into());
        }
        if kind == "GeomSubset" && prim.authors("material:binding:physics") {
            findings.push("a material on part of a mesh is ignored: the mesh's own is used".into());
        }
        if kind == "PhysicsCollisionGroup" && prim.authors("collection:colliders:membershipExpression") {
            findings.push("membershipExpression is ignored: only includes and excludes count".into());
        }
        findings
    }
}

/// Whether a type or schema is about physics, yet is none that is read.
fn is_foreign(name: &str) -> bool {
    let known = ATTRIBUTES.iter().any(|(schema, _)| *schema == name)
        || JOINT_TYPES.contains(&name)
        || name.starts_with("PhysicsLimitAPI")
        || name.starts_with("PhysicsDriveAPI");
    !known && (name.contains("Physics") || VENDORS.iter().any(|vendor| name.starts_with(vendor)))
}

fn attribute_flaw(prim: &Prim, name: &str) -> Option<String> {
    let needs = |schema: &str| Some(format!("{name} is ignored: it needs {schema}"));
    match name.split(':').collect::<Vec<_>>()[..] {
        [family @ ("limit" | "drive"), axis, "physics", _] => {
            let schema = format!("Physics{}API:{axis}", if family == "limit" { "Limit" } else { "Drive" });
            if prim.has(&schema) { None } else { needs(&schema) }
        }
        ["physics", "density"] if has_unread_density(prim) => {
            Some(format!("{name} is ignored, as by USD itself: on a material it must be a float, not a double"))
        }
        ["physics", attribute, ..] => {
            let has_it = |(_, attributes): &&(&str, &str)| attributes.split_whitespace().any(|own| own == attribute);
            let mut owners = ATTRIBUTES.iter().filter(has_it).map(|(schema, _)| *schema);
            let Some(usual) = owners.clone().next() else {
                return Some(format!("{name} is ignored: it is not part of UsdPhysics"));
            };
            let kind = prim.type_name.as_str();
            if !owners.any(|owner| {
                prim.has(owner) || owner == kind || (owner == "PhysicsJoint" && JOINT_TYPES.contains(&kind))
            }) {
                return needs(usual);
            }
            prim.is_double(name)
                .then(|| format!("{name} is a double where the schema has a float, and is used all the same"))
        }
        _ => None,
    }
}
