//! Reads grid maps: Moving AI `.map` files, and plain text with `#` for wall and `.` for floor.

use anyhow::{Context, Result, bail, ensure};
use hunch::{Bake, LevelDef, MAX_CELLS};

/// An upper bound on the characters in a Moving AI header.
const MAX_HEADER: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub width: usize,
    /// Row by row, 1 for floor and 0 for wall.
    pub cells: Vec<u8>,
}

/// A line of the file, with its number.
type Line<'a> = (&'a str, usize);

impl Map {
    pub fn parse(text: &str) -> Result<Self> {
        // The cells are counted before the text is split, because a list of short lines takes far
        // more memory than the text.
        let marks = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
        ensure!(
            marks.take(MAX_CELLS + MAX_HEADER + 1).count() <= MAX_CELLS + MAX_HEADER,
            "the map has more than the limit of {MAX_CELLS} cells"
        );
        let text = crate::text::plain(text);
        let lines = text.lines().map(str::trim_end).zip(1..);
        let lines: Vec<Line> = lines.filter(|line| !line.0.is_empty()).collect();
        let &(first, _) = lines.first().context("line 1: the file is empty")?;
        let first_word = first
            .split_whitespace()
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase();
        if ["type", "height", "width"].contains(&first_word.as_str()) {
            return Self::parse_moving_ai(&lines);
        }
        // With no header to give the height, a gap might be a lost row or the start of another map.
        if let Some(pair) = lines.windows(2).find(|pair| pair[1].1 != pair[0].1 + 1) {
            bail!(
                "line {}: a blank line inside the map; remove it, or fill it with # or .",
                pair[0].1 + 1
            );
        }
        Self::parse_rows(&lines, "line", first.chars().count(), "the first row has")
    }

    fn parse_moving_ai(lines: &[Line]) -> Result<Self> {
        let (mut width, mut height) = (None, None);
        for (index, &(line, number)) in lines.iter().enumerate() {
            let size = |value: &str| {
                let size = value.parse().ok().filter(|&size: &usize| size > 0);
                size.with_context(|| {
                    format!("line {number}: `{value}` is not a whole number above 0")
                })
            };
            match line
                .to_ascii_lowercase()
                .split_whitespace()
                .collect::<Vec<_>>()[..]
            {
                ["type", _] => {}
                ["width", value] => width = Some(size(value)?),
                ["height", value] => height = Some(size(value)?),
                ["map"] => {
                    let missing =
                        |what| format!("line {number}: the header gives no {what} before `map`");
                    let width = width.with_context(|| missing("width"))?;
                    let height = height.with_context(|| missing("height"))?;
                    let rows = &lines[index + 1..];
                    if let Some((_, extra)) = rows.get(height) {
                        bail!("line {extra}: more rows than the header's height of {height}");
                    }
                    let (count, last) = (rows.len(), rows.last().map_or(number, |row| row.1));
                    ensure!(
                        count == height,
                        "line {last}: the map ends after {count} rows, but the header says {height}"
                    );
                    return Self::parse_rows(rows, "line", width, "the header says");
                }
                _ => bail!("line {number}: expected `type octile`, `height N`, `width N` or `map`"),
            }
        }
        bail!(
            "line {}: the header ends without the line `map`",
            lines[lines.len() - 1].1
        )
    }

    /// Reads rows that have already been split, as a scene's have.
    pub fn from_rows(rows: &[String]) -> Result<Self> {
        let width = rows.first().context("there are no rows")?.chars().count();
        let rows = Vec::from_iter(rows.iter().map(String::as_str).zip(1..));
        Self::parse_rows(&rows, "row", width, "the first row has")
    }

    /// `unit` is what an error calls the place of a row.
    fn parse_rows(rows: &[Line], unit: &str, width: usize, source_of_width: &str) -> Result<Self> {
        let mut cells = Vec::new();
        for &(row, number) in rows {
            for (cell, column) in row.chars().zip(1..) {
                cells.push(match cell.to_ascii_uppercase() {
                    '.' | 'G' | 'S' => 1,
                    '#' | '@' | 'O' | 'T' | 'W' => 0,
                    _ => bail!("{unit} {number}, column {column}: {cell:?} is neither floor (. G S) nor wall (# @ O T W)"),
                });
            }
            ensure!(
                row.len() == width,
                "{unit} {number}: this row has {} cells, but {source_of_width} {width}",
                row.len()
            );
        }
        ensure!(
            cells.contains(&1),
            "{unit} {}: the map has no floor (.)",
            rows[0].1
        );
        Ok(Self { width, cells })
    }

    /// Its rows as plain text.
    pub fn rows(&self) -> Vec<String> {
        let mark = |&cell: &u8| if cell == 0 { '#' } else { '.' };
        let rows = self.cells.chunks(self.width);
        rows.map(|row| row.iter().map(mark).collect()).collect()
    }

    pub fn bake(&self, def: &LevelDef) -> Result<Bake> {
        Ok(Bake::from_grid(&self.cells, self.width, def)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str = "####\n#..#\n#.##\n";
    const MOVING_AI: &str = "type octile\nheight 3\nwidth 4\nmap\n@@@@\nT.GT\n@.TT\n";

    #[test]
    fn files_as_people_save_them_read_the_same() {
        let expected = Map {
            width: 4,
            cells: vec![0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0],
        };
        for clean in [PLAIN, MOVING_AI] {
            for text in [
                clean.to_owned(),
                clean.replace('\n', "\r\n"),
                clean.replace('\n', "\r"),
                clean.replace('\n', " \t\n"),
                format!("\u{feff}{clean}"),
                format!("\n\n{clean}\n \n\r\n"),
                clean.trim_end().to_owned(),
                clean.to_uppercase(),
                clean.to_lowercase(),
            ] {
                assert_eq!(Map::parse(&text).unwrap(), expected, "{text:?}");
            }
        }
    }

    #[test]
    fn a_broken_map_gets_its_line_and_the_cause() {
        for (text, message) in [
            ("", "line 1: the file is empty"),
            (
                "###\n#.\n",
                "line 2: this row has 2 cells, but the first row has 3",
            ),
            ("\n###\n#é#\n", "line 3, column 2: 'é' is neither"),
            ("#.#\n\n#.#\n", "line 2: a blank line inside the map"),
            ("###\n", "line 1: the map has no floor"),
            (
                &MOVING_AI.replace("height 3", "height 4"),
                "line 7: the map ends after 3 rows",
            ),
            (
                &MOVING_AI.replace("height 3", "height 2"),
                "line 7: more rows than",
            ),
            (
                &MOVING_AI.replace("height 3", "height -3"),
                "line 2: `-3` is not a whole number",
            ),
            (
                &MOVING_AI.replace("width 4", "width 5"),
                "line 5: this row has 4 cells, but the header says 5",
            ),
            (
                &MOVING_AI.replace("width 4\n", ""),
                "line 3: the header gives no width",
            ),
            (
                &MOVING_AI.replace("map\n", ""),
                "line 4: expected `type octile`",
            ),
            (
                &".\n".repeat(2 * MAX_CELLS),
                "the map has more than the limit",
            ),
            ("type octile\nheight 3\n", "line 2: the header ends without"),
        ] {
            let error = Map::parse(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{text:?} gave {error}");
        }
    }
}
