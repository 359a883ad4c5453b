//! Reads the defs in `src/settings` with their tables, and holds each field's comment to its row.
//!
//! It reads them as text, so that generating does not wait for the library to compile.

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use xshell::Shell;

use super::regions::Region;
use super::text::snake;
use super::units::{Scale, Unit};

pub struct Def {
    /// `guard`, for `GuardDef`.
    pub name: String,
    pub settings: Vec<Setting>,
    /// Its flags and points. No generator writes these, so every region lists them after `except`.
    by_hand: Vec<String>,
    default_zones: Vec<Vec<(String, f64)>>,
}

pub struct Setting {
    pub name: String,
    pub doc: String,
    /// The heading that it has in an inspector.
    pub group: String,
    pub kind: Kind,
    /// Its defaults for easy and for hard, as the table writes them, where those differ.
    pub presets: Option<[String; 2]>,
}

pub enum Kind {
    Number(Number),
    /// A value of the enum of that name.
    Choice {
        of: String,
        default: String,
    },
}

pub struct Number {
    pub unit: Unit,
    pub least: f64,
    /// Infinite for a count with no limit.
    pub most: f64,
    pub default: f64,
}

/// These two make up a guard's field of view, which each engine presents in its own way.
const ZONES: [&str; 2] = ["zone_count", "zones"];

const ROW: &str = r#"(?mx)
    ^\ {4}"(?<group>[^"]+)"\ \{$ |
    ^\ {8}(?<name>\w+):\s(?:Any|(?<by_hand>Flag|Point)|
    (?<unit>\w+)\((?<least>[^,]+),\s(?<most>[^;]+?)\)(?:\.or\([^)]+\))?),
    \s+default\s(?<default>[^,;]+)(?:,\s+easy\s(?<easy>[^,]+),\s+hard\s(?<hard>[^;]+))?;"#;

/// The value of a literal, of `degrees(literal)`, or of a constant that `source` declares.
pub fn value(text: &str, source: &str) -> Result<f64> {
    if let Some(angle) = text.strip_prefix("degrees(") {
        return Ok(value(angle.trim_end_matches(')'), source)?.to_radians());
    }
    if text == "u32::MAX" {
        return Ok(f64::INFINITY);
    }
    let constant = Regex::new(&format!(r"const {}: \w+ = (.+);", regex_lite::escape(text)))?;
    let literal = constant.captures(source).and_then(|found| found.get(1));
    let literal = literal.map_or(text, |it| it.as_str()).replace('_', "");
    literal
        .parse()
        .with_context(|| format!("{text} is not a number"))
}

fn doc_of(field: &str, file: &str) -> Result<String> {
    let pattern = Regex::new(&format!(r"((?: *///.*\n)+) *pub {field}:"))?;
    let found = pattern.captures(file).context("its field has no comment")?;
    let words = found[1].split_whitespace().filter(|word| *word != "///");
    Ok(Vec::from_iter(words).join(" "))
}

fn setting(row: &regex_lite::Captures, group: &str, file: &str, source: &str) -> Result<Setting> {
    let kind = match (row.name("unit"), row["default"].split_once("::")) {
        (Some(unit), _) => Kind::Number(Number {
            unit: Unit::named(unit.as_str())?,
            least: value(&row["least"], source)?,
            most: value(&row["most"], source)?,
            default: value(&row["default"], source)?,
        }),
        (None, Some((of, default))) => Kind::Choice {
            of: of.into(),
            default: default.into(),
        },
        (None, None) => bail!("it is neither a number nor an enum"),
    };
    Ok(Setting {
        name: row["name"].into(),
        doc: doc_of(&row["name"], file)?,
        group: group.into(),
        kind,
        presets: row
            .name("easy")
            .map(|_| [row["easy"].into(), row["hard"].into()]),
    })
}

fn default_zones(file: &str) -> Result<Vec<Vec<(String, f64)>>> {
    let Some(list) = Regex::new(r"(?s)const DEFAULT_ZONES.*?= \[(.*?)\];")?.captures(file) else {
        return Ok(Vec::new());
    };
    // Each zone is `FRONT_FAR`, or a literal that ends with `..FRONT_FAR`.
    let (field, mut zones) = (Regex::new(r"(\w+): ([^,]+),")?, Vec::new());
    for zone in list[1]
        .split_inclusive("FRONT_FAR")
        .filter(|it| it.ends_with("FRONT_FAR"))
    {
        let fields = field
            .captures_iter(zone)
            .map(|it| Ok((it[1].into(), value(&it[2], file)?)));
        zones.push(fields.collect::<Result<_>>()?);
    }
    Ok(zones)
}

/// The def in one file, if it has one. `source` is all the files, for their constants.
fn parse(file: &str, source: &str) -> Result<Option<Def>> {
    let pattern = Regex::new(r"(?ms)^table! \{\s+(\w+)[^\n]*\n(.*?)^\}")?;
    let Some(table) = pattern.captures(file) else {
        return Ok(None);
    };
    let (mut settings, mut by_hand) = (Vec::new(), Vec::new());
    let (mut group, mut rows) = (String::new(), 0);
    for row in Regex::new(ROW)?.captures_iter(&table[2]) {
        if let Some(heading) = row.name("group") {
            group = heading.as_str().into();
            continue;
        }
        rows += 1;
        if row.name("by_hand").is_some() {
            by_hand.push(row["name"].into());
        } else if !ZONES.contains(&&row["name"]) {
            let read = setting(&row, &group, file, source).and_then(|it| it.check(&table[1]));
            settings.push(read.with_context(|| format!("{}.{}", &table[1], &row["name"]))?);
        }
    }
    ensure!(
        rows == table[2].matches(";\n").count(),
        "a row of {}'s table is not in the form that src/settings/table.rs describes",
        &table[1]
    );
    let name = snake(table[1].trim_end_matches("Def"));
    Ok(Some(Def {
        name,
        settings,
        by_hand,
        default_zones: default_zones(file)?,
    }))
}

pub fn read(shell: &Shell) -> Result<Vec<Def>> {
    let files = shell
        .read_dir("src/settings")?
        .into_iter()
        .map(|it| shell.read_file(it));
    let files = files.collect::<Result<Vec<_>, _>>()?;
    let source = files.concat();
    files
        .iter()
        .filter_map(|file| parse(file, &source).transpose())
        .collect()
}

impl Def {
    /// For `zone`: where each of a guard's default zones differs from the table, in an engine's
    /// units.
    pub fn default_zones(&self, scale: Scale) -> Vec<Vec<(&str, f32)>> {
        let convert = |(name, value): &(String, f64)| {
            let setting = self.settings.iter().find(|it| it.name == *name)?;
            let Kind::Number(number) = &setting.kind else {
                return None;
            };
            Some((setting.name.as_str(), number.unit.convert(*value, scale)))
        };
        let zones = self.default_zones.iter();
        zones
            .map(|zone| zone.iter().filter_map(convert).collect())
            .collect()
    }
}

impl Setting {
    /// Refuses a setting whose comment does not state what its row does.
    fn check(self, owner: &str) -> Result<Self> {
        let stated = match &self.kind {
            // A zone has no defaults of its own in C or Rust.
            Kind::Number(number) => number.facts(Scale::LIBRARY, owner != "Zone"),
            Kind::Choice { default, .. } => format!("Default {default}"),
        };
        ensure!(
            self.find(&stated).is_some(),
            "its comment must say \"{stated}\""
        );
        Ok(self)
    }

    /// Where the comment states some facts. A note in brackets may follow any of their words.
    fn find(&self, facts: &str) -> Option<std::ops::Range<usize>> {
        let words = facts.split(' ').map(|word| {
            let bare = word.trim_end_matches(',');
            format!(
                r"{}(?: \([^)]*\))?{}",
                regex_lite::escape(bare),
                &word[bare.len()..]
            )
        });
        let pattern = format!(
            r"(?:^|\. )({})[.,;](?: |$)",
            Vec::from_iter(words).join(" ")
        );
        Some(
            Regex::new(&pattern)
                .ok()?
                .captures(&self.doc)?
                .get(1)?
                .range(),
        )
    }

    /// Its comment, with the range and the default in an engine's units. `side` is where a positive
    /// yaw turns in that engine, which depends on whether its axes are left- or right-handed.
    pub fn describe(&self, scale: Scale, side: &str) -> String {
        let mut doc = self.doc.clone();
        if let Kind::Number(number) = &self.kind {
            let stated = |with_default| self.find(&number.facts(Scale::LIBRARY, with_default));
            let (with_default, wanted) = (stated(true), number.facts(scale, true));
            if with_default.is_none() || wanted != number.facts(Scale::LIBRARY, true) {
                let place = with_default.or_else(|| stated(false)).unwrap_or_default();
                // A note on the least value, as in "0 (never) to 10", holds in any unit.
                let old = &self.doc[place.clone()];
                let note = old
                    .split_once(") to ")
                    .and_then(|it| it.0.rsplit_once(" ("));
                let to = note.map_or(" to ".into(), |it| format!(" ({}) to ", it.1));
                doc.replace_range(place, &wanted.replace(" to ", &to));
            }
        }
        doc.replace("from +X towards +Z", &format!("to its {side}"))
    }
}

/// Splits a region's name, such as `guard properties`, into the def, those of its settings that the
/// region wants, and the rest of the name.
pub fn asked_for<'a>(
    defs: &'a [Def],
    region: &Region<'a>,
) -> Result<(&'a Def, Vec<&'a Setting>, &'a str)> {
    let (name, part) = region.name.split_once(' ').unwrap_or_default();
    let def = defs
        .iter()
        .find(|it| it.name == name)
        .context("it names no def")?;
    for &name in &region.except {
        let mut names = def.settings.iter().map(|it| &it.name).chain(&def.by_hand);
        ensure!(names.any(|it| it == name), "{name} is not a setting");
    }
    for name in &def.by_hand {
        ensure!(
            region.except.contains(&name.as_str()),
            "{name} cannot be generated: handle it by hand, and list it after \"except\""
        );
    }
    let wanted = def
        .settings
        .iter()
        .filter(|it| !region.except.contains(&&*it.name));
    Ok((def, wanted.collect(), part))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reach(comment: &str, row: &str) -> Result<Setting> {
        let file = format!(
            "const MOST: f32 = 10.0;\n    /// {comment}\n    pub reach: f32,\n\
             table! {{\n    GuardDef with size:\n    \"Body\" {{\n        reach: {row};\n    }}\n}}\n"
        );
        Ok(parse(&file, &file)?.context("no table")?.settings.remove(0))
    }

    #[test]
    fn a_comment_must_state_what_its_row_does() {
        let row = "metres(0.0, MOST), default 0.8";
        assert!(reach("How near. Metres, 0 to 10, default 0.8.", row).is_ok());
        for wrong in [
            "How near. Seconds, 0 to 10, default 0.8.",
            "How near. Metres, 0 to 100, default 0.8.",
            "How near. Metres, 0 to 10, default 0.85.",
        ] {
            assert!(reach(wrong, row).is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_region_must_except_flags_and_points() {
        let file = "table! {\n    LevelDef with size:\n    \"Level\" {\n        \
                    rays: Flag, default 0;\n        origin: Point, default Vec3::ZERO;\n    }\n}\n";
        let defs = [parse(file, file).unwrap().unwrap()];
        let is_accepted = |except| {
            let region = Region {
                name: "level properties",
                except,
                by_hand: "",
                margin: 0,
            };
            asked_for(&defs, &region).is_ok()
        };
        assert!(is_accepted(vec!["rays", "origin"]));
        assert!(!is_accepted(vec!["rays"]) && !is_accepted(vec!["origin"]));
        assert!(!is_accepted(vec!["rays", "origin", "unknown"]));
    }

    #[test]
    fn a_description_is_in_the_engines_units() {
        let describe = |comment, row| reach(comment, row).unwrap().describe(Scale::UNREAL, "");
        assert_eq!(
            describe(
                "Metres, 0 (never) to 10, default 0.8. So.",
                "metres(0.0, 10.0), default 0.8"
            ),
            "Centimetres, 0 (never) to 1000, default 80. So."
        );
        assert_eq!(
            describe(
                "Radians, 0 to π, default 1.57 (90°).",
                "radians(0.0, degrees(180.0)), default degrees(90.0)"
            ),
            "Degrees, 0 to 180, default 90."
        );
    }
}
