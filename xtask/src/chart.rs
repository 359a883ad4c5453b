//! Draws the chart of `docs/figures.md` from that page's own tables, so that the two agree.

use std::fmt::Write as _;

use anyhow::{Context, Result};
use xshell::Shell;

const PAGE: &str = "docs/figures.md";
pub const PICTURE: &str = "docs/pictures/figures.svg";

/// Each panel's title, its table's heading and its column.
const PANELS: [(&str, &str, &str); 2] = [
    (
        "Seconds to find a lost target (less is better)",
        "### Three maps",
        "Mean",
    ),
    (
        "Times as fast as the yardstick (more is better)",
        "### Beside other libraries",
        "Times as fast",
    ),
];

/// Pixels.
const WIDTH: f32 = 720.0;
const LABELS: f32 = 250.0;
const ROW: f32 = 26.0;

/// Each row's first cell, and the number that begins its cell in `column`.
fn bars(page: &str, heading: &str, column: &str) -> Option<Vec<(String, f32)>> {
    let section = page.split_once(heading)?.1.replace(['`', '*'], "");
    let lines = section.lines().skip_while(|line| !line.starts_with('|'));
    let mut rows = lines.map_while(|line| Some(line.strip_prefix('|')?.split('|').map(str::trim)));
    let index = rows.next()?.position(|title| title == column)?;
    rows.skip(1)
        .map(|mut cells| {
            let label = cells.clone().next()?.to_owned();
            Some((label, cells.nth(index)?.split(' ').next()?.parse().ok()?))
        })
        .collect()
}

pub fn draw(shell: &Shell) -> Result<String> {
    let page = shell.read_file(PAGE)?;
    let (mut body, mut y) = (String::new(), 0.0);
    for (title, heading, column) in PANELS {
        let bars = bars(&page, heading, column)
            .with_context(|| format!("{PAGE} has no numbers for {column} under {heading}"))?;
        y += 1.5 * ROW;
        writeln!(
            body,
            r#"<text x="16" y="{y}" font-weight="bold">{title}</text>"#
        )?;
        let most = bars.iter().map(|bar| bar.1).fold(0.0, f32::max);
        for (label, value) in &bars {
            y += ROW;
            let length = (value / most * (WIDTH - LABELS - 60.0)).round();
            let is_rival = column == "Mean" && label != "Hunch";
            let colour = if is_rival { "#a9b1bb" } else { "#2b6cc4" };
            let (left, top, right) = (LABELS - 8.0, y - 14.0, LABELS + length + 6.0);
            writeln!(
                body,
                r#"<text x="{left}" y="{y}" text-anchor="end">{label}</text>"#
            )?;
            writeln!(
                body,
                r#"<rect x="{LABELS}" y="{top}" width="{length}" height="18" fill="{colour}"/>"#
            )?;
            writeln!(body, r#"<text x="{right}" y="{y}">{value:.1}</text>"#)?;
        }
    }
    let height = y + ROW;
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="14">
<rect width="100%" height="100%" fill="white"/>
{body}</svg>
"#
    ))
}
