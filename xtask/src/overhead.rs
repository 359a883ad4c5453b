//! What the wrappers add: the benchmark's game and each feature's calls from C#, Godot and JavaScript, beside the C ABI's.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use xshell::Shell;

use crate::bench::{self, Options, Part, Timing};
use crate::{csharp, godot, web};

const C: &str = "C ABI";

pub fn run(shell: &Shell, options: Options, [csharp, godot, js]: [bool; 3]) -> Result<()> {
    // The wrappers are built first, so that the times are taken close together.
    let csharp = csharp.then(|| csharp::Speed::build(shell)).transpose()?;
    let godot = godot.then(|| godot::Speed::build(shell)).transpose()?;
    let js = js.then(|| web::Project::new(shell)).transpose()?;

    let options = Options {
        parts: vec![Part::Games],
        json: true,
        ..options
    };
    let json = bench::command(shell, "bench", &options)?.read()?;
    let figures: Value = serde_json::from_str(&json)?;
    let games = (figures["games"].as_object()).context("the benchmark played no games")?;

    let has_work = |game: &Value| game["features_ms"] != json!([]) || game["times_frame"] == true;
    ensure!(
        games.values().any(has_work),
        "--only: nothing that is timed on these levels has such a name"
    );

    let (mut tables, mut worst) = (String::new(), Table::default());
    for (level, game) in games.iter().filter(|it| has_work(it.1)) {
        let folder = bench::game_folder(shell, level);
        let mut timings = Vec::new();
        if let Some(csharp) = &csharp {
            timings.extend(csharp.time(&folder)?);
        }
        if let Some(godot) = &godot {
            timings.extend(godot.time(shell, &folder)?);
        }
        if let Some(js) = &js {
            timings.extend(js.time(shell, &folder)?);
        }
        let table = Table::new(game, &timings)?;
        tables += &table.text(level);
        worst.keep_worst(&table);
    }
    println!("{tables}{}", worst.text("The slowest of those levels"));
    let godot = godot.filter(|_| options.only.is_none());
    godot.map_or(Ok(()), |godot| godot.time_overlay_and_lights())
}

/// The least milliseconds of each kind of work through each interface, in the order of C's table.
#[derive(Default)]
struct Table(Vec<(String, BTreeMap<String, f64>)>);

impl Table {
    /// A wrapper may time several ways to do one thing, as `Save` and `Save, into a kept buffer`.
    /// Each is set beside C's time for the words before the comma.
    fn new(game: &Value, timings: &[Timing]) -> Result<Self> {
        let mut native: Vec<(String, f64)> = serde_json::from_value(game["features_ms"].clone())?;
        let frame = game["mean_ms"].as_f64().context("no frame was timed")?;
        native.insert(0, ("Mean frame".into(), frame));
        let mut table = Self::default();
        for (feature, ms) in &native {
            let is_a_way = |it: &&Timing| it.work.split(", ").next() == Some(feature);
            for timing in timings.iter().filter(is_a_way) {
                table.note(&timing.work, C, *ms, f64::min);
                table.note(&timing.work, &timing.interface, timing.ms, f64::min);
            }
        }
        Ok(table)
    }

    /// Adds a time, of which `choose` keeps one if there is another already.
    fn note(&mut self, work: &str, interface: &str, ms: f64, choose: fn(f64, f64) -> f64) {
        let index = self.0.iter().position(|row| row.0 == work);
        let index = index.unwrap_or_else(|| {
            self.0.push((work.into(), BTreeMap::new()));
            self.0.len() - 1
        });
        let kept = self.0[index].1.entry(interface.into()).or_insert(ms);
        *kept = choose(*kept, ms);
    }

    fn keep_worst(&mut self, other: &Self) {
        for (work, times) in &other.0 {
            // Only flat levels are played in 2D, so its worst could not be set beside the others'.
            for (interface, &ms) in times.iter().filter(|it| !it.0.ends_with("2D")) {
                self.note(work, interface, ms, f64::max);
            }
        }
    }

    /// Microseconds, and each wrapper's as a multiple of C's.
    fn text(&self, title: &str) -> String {
        let interfaces = self.0.iter().flat_map(|row| row.1.keys());
        let wrappers = BTreeSet::from_iter(interfaces.filter(|it| *it != C));
        let mut text = format!("\n{:46}{C:>12}", format!("{title}, in microseconds"));
        text.extend(wrappers.iter().map(|it| format!("{it:>21}")));
        for (work, times) in &self.0 {
            text += &format!("\n  {work:44}{:12.3}", times[C] * 1e3);
            for &wrapper in &wrappers {
                let cell = |ms| format!("{:.3} {:6.2}x", ms * 1e3, ms / times[C]);
                text += &format!("{:>21}", times.get(wrapper).map(cell).unwrap_or_default());
            }
        }
        text + "\n"
    }
}
