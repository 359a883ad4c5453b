//! The calls' figures, as Markdown tables with a column for each level, or as JSON.

use serde_json::{Map, Value, json};

use crate::report::{Report, rounded};

struct Row {
    name: &'static str,
    /// The least seconds of each sample, over the runs so far.
    samples: Vec<f64>,
    /// How many samples this run has taken.
    taken: usize,
}

impl Row {
    fn quantile(&self, share: f64) -> f64 {
        let mut samples = self.samples.clone();
        samples.sort_by(f64::total_cmp);
        samples[((samples.len() - 1) as f64 * share) as usize]
    }
}

/// One level's figures.
pub struct Column {
    level: &'static str,
    facts: Vec<(&'static str, f64)>,
    rows: Vec<Row>,
}

impl Column {
    pub fn new(level: &'static str) -> Self {
        Self {
            level,
            facts: Vec::new(),
            rows: Vec::new(),
        }
    }

    pub fn next_run(&mut self) {
        self.rows.iter_mut().for_each(|row| row.taken = 0);
    }

    /// Notes a figure whose `name` gives its unit, unless an earlier run has.
    pub fn fact(&mut self, name: &'static str, value: f64) {
        if self.facts.iter().all(|fact| fact.0 != name) {
            self.facts.push((name, value));
        }
    }

    pub fn time(&mut self, name: &'static str, seconds: f64) {
        let index = self.rows.iter().position(|row| row.name == name);
        let index = index.unwrap_or_else(|| {
            self.rows.push(Row {
                name,
                samples: Vec::new(),
                taken: 0,
            });
            self.rows.len() - 1
        });
        let row = &mut self.rows[index];
        match row.samples.get_mut(row.taken) {
            Some(least) => *least = least.min(seconds),
            None => row.samples.push(seconds),
        }
        row.taken += 1;
    }

    fn json(&self, eigen: f64) -> (String, Value) {
        let facts = (self.facts.iter()).map(|&(name, value)| (name.into(), value.into()));
        let rows = self.rows.iter().map(|row| {
            let [median, worst] = [0.5, 1.0].map(|share| row.quantile(share));
            let figures = json!({
                "median_ms": median * 1e3, "worst_ms": worst * 1e3, "worst_in_eigens": worst / eigen,
            });
            (row.name.into(), figures)
        });
        (self.level.into(), Map::from_iter(facts.chain(rows)).into())
    }
}

/// `cells` gives the name and the figure of each row of a column. A row that a column lacks is left empty.
fn markdown(
    title: &str,
    columns: &[Column],
    cells: impl Fn(&Column) -> Vec<(&str, f64)>,
) -> String {
    let mut lines = vec![format!("| {title} |"), "|---|".into()];
    let cells = Vec::from_iter(columns.iter().map(cells));
    let fullest = cells.iter().max_by_key(|cells| cells.len()).unwrap();
    for column in columns {
        lines[0] += &format!(" {} |", column.level);
        lines[1] += "---|";
    }
    lines.extend(fullest.iter().map(|&(name, _)| {
        cells.iter().fold(format!("| {name} |"), |line, cells| {
            let cell = cells.iter().find(|cell| cell.0 == name);
            let figure = cell.map(|cell| rounded(cell.1, 2)).unwrap_or_default();
            format!("{line} {figure} |")
        })
    }));
    lines.join("\n")
}

pub fn report(report: &mut Report, columns: &[Column], eigen: f64) {
    let json = columns.iter().map(|column| column.json(eigen));
    let worst = |title, unit: f64| {
        markdown(title, columns, |column| {
            let rows = column.rows.iter();
            rows.map(|row| (row.name, row.quantile(1.0) / unit))
                .collect()
        })
    };
    let tables = [
        markdown("Level", columns, |column| column.facts.clone()),
        worst("Worst, in ms", 1e-3),
        worst("Worst, in E", eigen),
    ];
    report.heading("Each call through the C ABI, with the frame after it if it is made in play");
    report.figure("calls_eigen_ms", eigen * 1e3);
    report.tables("calls", Map::from_iter(json).into(), &tables);
}
