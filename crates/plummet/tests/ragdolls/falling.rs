use crate::mannequin;
use crate::support::*;
use crate::trials::*;
use plummet::d3::*;

#[test]
fn a_person_falls_three_metres_in_one_piece_and_sleeps() -> Result<()> {
    let figure = mannequin::figure()?;
    for ragdoll in [mannequin::ragdoll(&figure), Ragdoll::new(&figure)] {
        let falls: Vec<_> = family(12).map(|mut member| fall(&figure, &ragdoll, member.attitude())).collect();
        println!("{falls:.4?}");
        assert!(falls.iter().all(Fall::is_sound));
    }
    Ok(())
}

#[test]
fn a_person_follows_a_walk_when_strong_and_sags_when_weak() -> Result<()> {
    let figure = mannequin::figure()?;
    let [strong, weak] = [f32::INFINITY, 0.2].map(|it| puppet(&figure, &mannequin::ragdoll(&figure), "walk", it));
    assert!(strong < 5.0 && weak > 10.0, "{strong} and {weak} degrees");
    Ok(())
}
