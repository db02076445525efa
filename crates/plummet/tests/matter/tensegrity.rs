use crate::refused;
use crate::support::*;
use plummet::d3::*;

fn forms() -> [Tensegrity; 4] {
    let ball = Tensegrity::icosahedron(1.75).rotated(Quat::from_arc(Vec3::ONE.normalize(), Vec3::Y));
    [Tensegrity::prism(3, 0.7, 1.3), Tensegrity::prism(5, 0.9, 1.2), ball, Tensegrity::tower(3, 3, 0.46, 0.95)]
}

fn nodes(world: &World, form: TensegrityHandle) -> Vec<Vec3> {
    world.tensegrity(form).unwrap().nodes().into_iter().map(|node| node.unwrap().to_vec3()).collect()
}

fn heights(nodes: &[Vec3]) -> [f32; 2] {
    nodes.iter().fold([f32::MAX, f32::MIN], |[low, high], node| [low.min(node.y), high.max(node.y)])
}

#[test]
fn the_ready_made_forms_are_in_balance_and_a_wrong_twist_is_not() -> Result<()> {
    for (form, counts) in forms().into_iter().zip([(3, 9), (5, 15), (6, 24), (9, 21)]) {
        assert_eq!((form.struts().len(), form.cables().len()), counts);
        under(form.imbalance()?, 1e-4, "the imbalance");
    }
    let wrong = Tensegrity::twisted_prism(3, 1.0, 1.5, 0.2).imbalance()?;
    assert!((0.3..0.7).contains(&wrong), "{wrong}");
    assert_eq!(Tensegrity::new([Vec3::ZERO, Vec3::X], [[0, 1]], []).imbalance()?, f32::INFINITY);
    Ok(())
}

#[test]
fn a_prism_built_at_the_wrong_twist_settles_to_thirty_degrees() -> Result<()> {
    for (radius, height, twist) in [(0.7, 1.3, 0.2), (1.0, 1.5, 0.2), (0.7, 1.3, 0.8), (0.5, 1.5, 0.0)] {
        let mut world = World::new();
        world.set_ground(0.0)?;
        let prism = world.add_tensegrity(Tensegrity::twisted_prism(3, radius, height, twist).at([0.0, 0.1, 0.0]))?;
        run(&mut world, 8.0);
        let nodes = nodes(&world, prism);
        for side in 0..3 {
            let [low, high] = [0, 3].map(|ring| nodes[ring + side] - nodes[ring + (side + 1) % 3]);
            near(
                low.cross(high).y.atan2(low.dot(high)).to_degrees(),
                30.0,
                2.0,
                format_args!("the twist from {twist}"),
            );
        }
    }
    Ok(())
}

#[test]
fn every_form_stands_and_sleeps_after_a_drop() -> Result<()> {
    for (form, drop) in forms().into_iter().flat_map(|form| [(form.clone(), 0.35), (form, 1.5)]) {
        let mut world = World::new();
        world.set_ground(0.0)?;
        let built = world.add_tensegrity(form.clone())?;
        let [low, high] = heights(&nodes(&world, built));
        world.remove_tensegrity(built)?;
        let built = world.add_tensegrity(form.clone().at([0.0, drop - low, 0.0]))?;
        run(&mut world, 20.0);

        let (nodes, what) = (nodes(&world, built), format!("{} struts from {drop} m", form.struts().len()));
        let [bottom, top] = heights(&nodes);
        near(top - bottom, high - low, 0.05 * (high - low), format_args!("the height of {what}"));
        for &[from, to] in form.cables() {
            let stretch = (nodes[to] - nodes[from]).length() / (form.nodes()[to] - form.nodes()[from]).length();
            near(stretch, 1.0, 0.021, format_args!("a cable of {what}"));
        }
        assert_eq!(world.counts().awake_bodies, 0, "{what}");
    }
    Ok(())
}

#[test]
fn a_form_with_its_cables_cut_falls_flat() -> Result<()> {
    let mut world = World::new();
    world.set_ground(0.0)?;
    let prism = world.add_tensegrity(Tensegrity::prism(3, 0.7, 1.3).at([0.0, 0.1, 0.0]).name("stool"))?;
    run(&mut world, 3.0);
    for (cable, _) in world.tensegrity(prism)?.cables().collect::<Vec<_>>() {
        world.remove_joint(cable)?;
    }
    run(&mut world, 4.0);
    under(heights(&nodes(&world, prism))[1], 0.5, "the highest node");
    assert_eq!((world.tensegrity(prism)?.cables().count(), world.find_tensegrity("stool")), (0, Some(prism)));
    Ok(())
}

#[test]
fn useless_members_are_skipped_and_impossible_forms_are_refused() -> Result<()> {
    let mut world = World::new();
    let points = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE];
    let own =
        world.add_tensegrity(Tensegrity::new(points, [[0, 1], [2, 3], [4, 4]], [[0, 2], [1, 4], [0, 1], [3, 3]]))?;
    let view = world.tensegrity(own)?;
    assert_eq!((view.struts().count(), view.cables().count(), view.nodes()[4]), (2, 1, None));
    under(view.nodes()[3].unwrap().distance(Vec3::Z), 1e-6, "a node's error");

    let prism = || Tensegrity::prism(3, 1.0, 1.0).group("new");
    for (cause, form) in [
        ("needs a strut", Tensegrity::new(points, [[1, 1]], [[0, 1]])),
        ("cable 1 joins nodes [0, 5]", Tensegrity::new(points, [[0, 1]], [[0, 1], [0, 5]])),
        ("node 1", Tensegrity::new([Vec3::X, Vec3::X * f32::NAN], [[0, 1]], [])),
        ("2 struts", Tensegrity::prism(2, 1.0, 1.0)),
        ("0 levels", Tensegrity::tower(0, 3, 1.0, 1.0)),
        ("10000", Tensegrity::tower(usize::MAX, 3, 1.0, 1.0)),
        ("strut length", Tensegrity::icosahedron(0.0)),
        ("\"mast\": the strut radius", prism().strut_radius(0.0).name("mast")),
        ("prestress", prism().prestress(1.0)),
        ("stiffness", prism().stiffness(f32::NAN)),
        ("density", prism().density(-1.0)),
        ("friction", prism().friction(-1.0)),
        ("a node", prism().at([1e9, 0.0, 0.0])),
    ] {
        refused(&mut world, cause, |world| world.add_tensegrity(form));
    }
    world.remove_tensegrity(own)?;
    assert_eq!((world.counts().bodies, world.counts().joints), (0, 0));
    refused(&mut world, "removed", |world| world.remove_tensegrity(own));
    Ok(())
}

#[test]
fn a_ball_that_is_dropped_in_any_attitude_gains_no_energy_but_that_of_its_prestress() -> Result<()> {
    for mut scene in family(20) {
        let mut world = floored();
        let ball = Tensegrity::icosahedron(1.75).prestress(0.02);
        world.add_tensegrity(ball.at([0.0, 2.2, 0.0]).rotated(scene.attitude()))?;
        let start = energy(&world);
        watch(&mut world, 3.0, |world| under(energy(world), 1.2 * start, &scene));
    }
    Ok(())
}
