//! The arena's results, for people and for programs.

use clap::ValueEnum;
use serde_json::json;

use super::estimate::estimate;
use super::purpose::Tally;
use super::target::Script;
use super::{CUT_OFF, honesty};

pub struct Outcome {
    pub script: Script,
    /// The seconds from the end of the head start until the target was seen, or `None` if it
    /// escaped.
    pub found_after: Option<f32>,
    pub purpose: Tally,
    /// If honesty was scored, the mean log belief at the true node, in the order of
    /// `honesty::NAMES`.
    pub log_beliefs: Option<[f64; 3]>,
}

pub struct Row {
    pub name: String,
    pub outcomes: Vec<Outcome>,
}

struct Score {
    mean: f64,
    standard_error: f64,
    escaped: f64,
}

impl Row {
    /// The scripts that it played against.
    fn scripts(&self) -> impl Iterator<Item = Script> {
        let scripts = Script::value_variants().iter().copied();
        scripts.filter(|&script| self.outcomes.iter().any(|hunt| hunt.script == script))
    }

    /// The tallies of all hunts added together, so that every second counts the same.
    fn purpose(&self) -> Tally {
        self.outcomes
            .iter()
            .map(|hunt| hunt.purpose)
            .fold(Tally::default(), Tally::add)
    }

    /// The score against one script, or against all of them. An escape counts as the time limit.
    fn score(&self, script: Option<Script>) -> Score {
        let outcomes = || {
            self.outcomes
                .iter()
                .filter(|hunt| script.is_none_or(|script| script == hunt.script))
                .map(|hunt| hunt.found_after)
        };
        let seconds = outcomes().map(|outcome| f64::from(outcome.unwrap_or(CUT_OFF)));
        let (count, (mean, standard_error)) = (outcomes().count() as f64, estimate(seconds));
        Score {
            mean,
            standard_error,
            escaped: outcomes().filter(Option::is_none).count() as f64 / count,
        }
    }
}

/// Each belief's name and its mean over Hunch's hunts, if honesty was scored.
fn log_beliefs(rows: &[Row]) -> impl Iterator<Item = (&'static str, f64)> {
    let hunts: Vec<[f64; 3]> = rows
        .iter()
        .flat_map(|row| &row.outcomes)
        .filter_map(|hunt| hunt.log_beliefs)
        .collect();
    let means = [0, 1, 2]
        .map(|index| hunts.iter().map(|hunt| hunt[index]).sum::<f64>() / hunts.len() as f64);
    honesty::NAMES
        .into_iter()
        .zip(means)
        .filter(move |_| !hunts.is_empty())
}

pub fn text(rows: &[Row]) -> String {
    let cell = |score: Score| format!("{:7.1} ±{:4.1}", score.mean, score.standard_error);
    let titles =
        String::from_iter((rows[0].scripts()).map(|script| format!("{:>13}", script.name())));
    let mut lines = vec![
        format!(
            "Mean seconds to find the target, ± standard error, over {} hunts a squad\n",
            rows[0].outcomes.len()
        ),
        format!(
            "{:12}{titles}{:>13}{:>9}{:>15}{:>9}",
            "squad", "mean", "escaped", "reversals/min", "bunched"
        ),
    ];
    for row in rows {
        let cells = String::from_iter(row.scripts().map(|script| cell(row.score(Some(script)))));
        lines.push(format!(
            "{:12}{cells}{}{:8.1}%{:15.1}{:8.1}%",
            row.name,
            cell(row.score(None)),
            100.0 * row.score(None).escaped,
            row.purpose().reversals_per_minute(),
            100.0 * row.purpose().bunched_share()
        ));
    }
    let mean = |name| {
        rows.iter()
            .find(|row| row.name == name)
            .map(|row| row.score(None).mean)
    };
    let leads: Vec<String> = ["flood", "flood_gaze"]
        .into_iter()
        .filter_map(|rival| {
            Some(format!(
                "{:.2}× as fast as {rival}",
                mean(rival)? / mean("hunch")?
            ))
        })
        .collect();
    if !leads.is_empty() {
        lines.push(format!(
            "\nHunch finds the target {}.",
            leads.join(", and ")
        ));
    }
    let beliefs: Vec<String> = log_beliefs(rows)
        .map(|(name, mean)| format!("{name} {mean:.2}"))
        .collect();
    if !beliefs.is_empty() {
        lines.push(format!(
            "Mean log belief at the true node, in Hunch's hunts: {}.",
            beliefs.join(", ")
        ));
    }
    lines.join("\n")
}

pub fn json(rows: &[Row]) -> String {
    let object = |score: Score| json!({ "mean_seconds": score.mean, "standard_error": score.standard_error, "escaped": score.escaped });
    let squad = |row: &Row| {
        let mut squad = object(row.score(None));
        squad["reversals_per_minute"] = row.purpose().reversals_per_minute().into();
        squad["bunched_share"] = row.purpose().bunched_share().into();
        squad["targets"] = row
            .scripts()
            .map(|script| (script.name(), object(row.score(Some(script)))))
            .collect();
        (row.name.clone(), squad)
    };
    format!(
        "{:#}",
        json!({ "hunts": rows[0].outcomes.len(), "mean_log_belief": log_beliefs(rows).collect::<serde_json::Value>(), "squads": rows.iter().map(squad).collect::<serde_json::Value>() })
    )
}
