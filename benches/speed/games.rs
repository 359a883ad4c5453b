//! Times the frame's game on each generated level, and leaves the files from which the wrappers play it too.

use std::path::Path;

use serde_json::{Map as Object, json};

use crate::calls::{Site, features};
use crate::game::Times;
use crate::levels::Map;
use crate::report::{Report, rounded};
use crate::script::Script;

const SECONDS: usize = 60;
const RUNS: usize = 5;

pub fn run(report: &mut Report, usual: &Map, sites: &[&Site], eigen: f64) {
    let heading = "The same game on each level";
    let mut table = format!(
        "{heading:30}{:>10}{:>10}{:>10}",
        "Nodes", "Mean E", "Worst E"
    );
    let mut games = Object::new();
    let mut play = |map: &Map, site: Option<&Site>| {
        let script = Script::new(map, 4, 8, SECONDS);
        let mut times = Times::new(&script);
        for _ in 1..RUNS {
            times.run(&map.level, &script, false);
        }
        let played = times.run(&map.level, &script, false);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(map.name);
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("frame.script"), script.to_bytes()).unwrap();

        let nodes = map.level.node_count();
        let [mean, worst] = [times.mean(), times.quantile(1.0)].map(|seconds| seconds / eigen);
        let game = json!({
            "nodes": nodes,
            "mean_ms": times.mean() * 1e3,
            "mean_in_eigens": mean,
            "worst_in_eigens": worst,
            "features_ms": features(&played, site, &folder),
        });
        games.insert(map.name.into(), game);
        let [mean, worst] = [mean, worst].map(|figure| rounded(figure, 3));
        table += &format!("\n  {:28}{nodes:10}{mean:>10}{worst:>10}", map.name);
    };
    play(usual, None);
    for site in sites {
        play(&Map::generated(site), Some(site));
    }
    report.tables("games", games.into(), &[table]);
}
