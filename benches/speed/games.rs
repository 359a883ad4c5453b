//! Times the frame's game on each generated level, and leaves the files from which the wrappers play it too.

use std::path::Path;

use serde_json::{Map as Object, json};

use crate::calls::{Site, features};
use crate::game::Times;
use crate::levels::Map;
use crate::report::{Report, rounded};
use crate::script::Script;

const SECONDS: usize = 60;
const TINY_SECONDS: usize = 3;
const RUNS: usize = 5;

/// `only` has words with commas between them. If it is given, the wrappers time just the work whose
/// name holds one of them.
pub fn run(report: &mut Report, usual: &Map, sites: &[&Site], only: Option<&str>, eigen: f64) {
    let words = only.unwrap_or_default().to_lowercase();
    let is_wanted = |name: &str| words.split(',').any(|it| name.to_lowercase().contains(it));
    let times_frame = is_wanted("Mean frame");
    let heading = "The same game on each level";
    let mut table = format!(
        "{heading:30}{:>10}{:>10}{:>10}",
        "Nodes", "Mean E", "Worst E"
    );
    let mut games = Object::new();
    let mut play = |map: &Map, site: Option<&Site>| {
        let is_tiny = site.is_some_and(Site::is_tiny);
        let script = Script::new(map, 4, 8, if is_tiny { TINY_SECONDS } else { SECONDS });
        let mut times = Times::new(&script);
        for _ in (1..RUNS).filter(|_| times_frame) {
            times.run(&map.level, &script, false);
        }
        let played = times.run(&map.level, &script, false);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(map.name);
        std::fs::create_dir_all(&folder).unwrap();
        // A wrapper plays no game if the script's file is empty.
        let script = if times_frame {
            script.to_bytes()
        } else {
            Vec::new()
        };
        std::fs::write(folder.join("frame.script"), script).unwrap();

        let nodes = map.level.node_count();
        let [mean, worst] = [times.mean(), times.quantile(1.0)].map(|seconds| seconds / eigen);
        let game = json!({
            "nodes": nodes,
            "times_frame": times_frame,
            "mean_ms": times.mean() * 1e3,
            "mean_in_eigens": mean,
            "worst_in_eigens": worst,
            "features_ms": features(&played, site, is_wanted, &folder),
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
