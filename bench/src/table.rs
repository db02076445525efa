//! Markdown output.

/// The cell of something that was not measured.
pub const ABSENT: &str = "–";

/// Marks a figure as right or wrong.
pub fn judged(right: bool, text: &str) -> String {
    format!("{} {text}", if right { "✓" } else { "✗" })
}

/// Prints a table's titles and the rule below them.
pub fn header(titles: impl IntoIterator<Item = impl ToString>) {
    let titles: Vec<String> = titles.into_iter().map(|title| title.to_string()).collect();
    row(&titles);
    println!("{}|", "|---".repeat(titles.len()));
}

pub fn row(cells: impl IntoIterator<Item = impl ToString>) {
    let cells: Vec<String> = cells.into_iter().map(|cell| cell.to_string()).collect();
    println!("| {} |", cells.join(" | "));
}

/// Three significant digits, but at most three decimals, and whole numbers in full.
pub fn number(value: f64) -> String {
    let decimals = match value.abs() {
        size if size >= 1e9 => return format!("{value:.0e}"),
        size if size >= 100.0 || size.fract() == 0.0 => 0,
        10.0.. => 1,
        1.0.. => 2,
        _ => 3,
    };
    format!("{value:.decimals$}")
}
