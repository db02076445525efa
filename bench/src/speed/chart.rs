//! The saved results as an SVG bar chart: how many times as fast as the fastest peer Plummet is.

use super::results::Results;
use super::scenes;
use crate::contestant::Contestant;
use anyhow::{Context, Result};

/// In pixels: where bars start, the length of a ratio of 1, and the height of a scene and of the heading.
const LEFT: f64 = 110.0;
const UNIT: f64 = 90.0;
const ROW: f64 = 44.0;
const TOP: f64 = 60.0;
const BAR: f64 = 17.0;
/// For 1 thread and for 2.
const COLOURS: [&str; 2] = ["#2b6cb0", "#ed8936"];

/// A ratio, and the peer that it is against.
type Bar = (f64, Contestant);

fn steps(results: &Results, scene: &str, threads: usize) -> Option<Bar> {
    let (peer, theirs) = results.fastest_peer(scene, threads)?;
    Some((theirs.step_ms / results.get(Contestant::Plummet, scene, threads)?.step_ms, peer))
}

fn rays(results: &Results) -> Option<Bar> {
    let time = |engine| results.get(engine, "pile", 1).map(|outcome| outcome.rays_ms);
    let ours = time(Contestant::Plummet)?;
    let ratios = Contestant::peers().into_iter().filter_map(|peer| Some((time(peer)? / ours, peer)));
    ratios.min_by(|a, b| a.0.total_cmp(&b.0))
}

fn text(x: f64, y: f64, style: &str, words: &str) {
    println!(r#"<text x="{x:.0}" y="{y:.0}" {style}>{words}</text>"#);
}

fn bar(y: f64, colour: &str, (ratio, peer): Bar) {
    println!(r#"<rect x="{LEFT}" y="{y}" width="{:.0}" height="{BAR}" fill="{colour}"/>"#, ratio * UNIT);
    text(LEFT + ratio.max(1.0) * UNIT + 6.0, y + 13.0, "", &format!("{ratio:.2} × {}", peer.name()));
}

pub fn print() -> Result<()> {
    let results = Results::load()?;
    let scenes = scenes::NAMES.into_iter().chain(scenes::FLAT_NAMES);
    let rows = scenes.map(|scene| (scene, [1, 2].map(|threads| steps(&results, scene, threads))));
    let rows: Vec<_> = rows.chain([("rays", [rays(&results), None])]).filter(|(_, bars)| bars[0].is_some()).collect();
    let ratios = rows.iter().flat_map(|(_, bars)| bars.iter().flatten().map(|bar| bar.0));
    let longest = ratios.reduce(f64::max).context("no results are saved; run `compare` first")?;
    let (width, height) = ((LEFT + longest.max(4.0) * UNIT + 190.0).round(), TOP + ROW * rows.len() as f64 + 24.0);

    let font = r#"font-family="sans-serif" font-size="13""#;
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {font}>"#);
    println!(r#"<rect width="{width}" height="{height}" fill="white"/>"#);
    text(LEFT, 22.0, r#"font-size="16" font-weight="bold""#, "Plummet's speed over the fastest peer's");
    for (i, (colour, name)) in (0..).zip(COLOURS.iter().zip(["■ 1 thread", "■ 2 threads"])) {
        text(LEFT + 100.0 * f64::from(i), 44.0, &format!(r#"fill="{colour}""#), name);
    }
    for (i, (scene, bars)) in (0..).zip(rows) {
        let y = TOP + ROW * f64::from(i);
        text(LEFT - 10.0, y + if bars[1].is_some() { 22.0 } else { 13.0 }, r#"text-anchor="end""#, scene);
        (0..2).filter_map(|k| Some((k, bars[k]?))).for_each(|(k, it)| bar(y + (BAR + 1.0) * k as f64, COLOURS[k], it));
    }
    println!(r#"<path d="M{} {} V{}" stroke="black" stroke-dasharray="3"/>"#, LEFT + UNIT, TOP - 6.0, height - 28.0);
    text(LEFT + UNIT, height - 12.0, r#"text-anchor="middle""#, "as fast");
    println!("</svg>");
    Ok(())
}
