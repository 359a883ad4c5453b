//! Writes the manual's table of the settings that depend on the preset.

use anyhow::{Result, ensure};

use super::Source;
use super::regions::Region;
use super::settings::{Kind, value};
use super::units::Scale;

pub fn fill(source: &Source, region: &Region) -> Result<String> {
    ensure!(region.name == "presets", "the manual has no such region");
    let mut out =
        String::from("\n| Setting | Easy | Normal, the default | Hard |\n|---|---|---|---|\n");
    for def in &source.defs {
        for setting in &def.settings {
            let Some([easy, hard]) = &setting.presets else {
                continue;
            };
            let cells = match &setting.kind {
                Kind::Choice { of, default } => {
                    [easy, default, hard].map(|it| it.replace(&format!("{of}::"), ""))
                }
                Kind::Number(number) => {
                    [value(easy, "")?, number.default, value(hard, "")?].map(|it| {
                        let shown = number.unit.convert(it, Scale::DEGREES);
                        format!("{shown} {}", number.unit.symbol())
                            .replace(" °", "°")
                            .trim_end()
                            .into()
                    })
                }
            };
            out += &format!(
                "| A {}'s `{}` | {} |\n",
                def.name,
                setting.name,
                cells.join(" | ")
            );
        }
    }
    Ok(out + "\n")
}
