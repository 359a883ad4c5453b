//! The words of a report, for the terminal and the page.

use glam::Vec3;
use hunch_check::words::{NO_GOAL, interval, percent, watching};
use hunch_check::{Odds, Report};

pub fn place(position: Vec3) -> String {
    format!("({:.1}, {:.1}, {:.1})", position.x, position.y, position.z)
}

pub fn difficulty(odds: &Odds) -> String {
    format!("{:?}", odds.difficulty)
}

fn count(number: usize, one: &str, several: &str) -> Option<String> {
    (number > 0).then(|| format!("{number} {}", if number == 1 { one } else { several }))
}

/// What keeps a level from being sound.
pub fn faults(report: &Report) -> String {
    let missing = report.routes.iter().filter(|it| it.route.is_none()).count();
    let parts = [
        count(report.mistakes.len(), "mistake", "mistakes"),
        count(
            missing,
            "goal with no unseen route",
            "goals with no unseen route",
        ),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" and ")
}

pub fn goal(prize: Option<Vec3>) -> String {
    prize.map_or("To an exit".into(), |it| {
        format!("To the prize at {}", place(it))
    })
}

pub fn summary(report: &Report) -> String {
    let mut lines = vec![watching(report)];
    lines.push("\nThe odds of getting away after being seen, with their 95% intervals:".into());
    for odds in &report.escapes {
        let own = if odds.is_own {
            ", as the guards are now"
        } else {
            ""
        };
        let (name, share, range) = (difficulty(odds), percent(odds.odds), interval(odds));
        lines.push(format!(
            "  {name:6} {share:>4} ({range}, in {} games){own}",
            odds.games
        ));
    }
    for room in report.rooms.iter().filter(|room| room.is_trap) {
        lines.push(format!(
            "  {}, at {}, is a trap.",
            room.title(),
            place(room.position)
        ));
    }
    lines.push(String::new());
    lines.extend((report.routes.iter()).map(|it| format!("{}: {}", goal(it.prize), it.text)));
    lines.extend(report.routes.is_empty().then(|| NO_GOAL.into()));
    let mistakes = count(report.mistakes.len(), "mistake:", "mistakes:");
    lines.push(format!("\n{}", mistakes.unwrap_or("No mistakes.".into())));
    lines.extend(
        (report.mistakes.iter()).map(|it| format!("  At {}: {}", place(it.position), it.text)),
    );
    lines.join("\n")
}
