//! Writes the two files that `hunch check` reads. Games have this, although they lack the checker.

use godot::classes::{DirAccess, ProjectSettings};
use godot::prelude::*;
use hunch::{World, WorldDef};

use crate::failure::{Failure, Outcome};
use crate::files;
use crate::stage::Stage;

/// What a designer calls a guard: its node's name, or its body's if the node was never renamed.
fn usual_name(node: Gd<Node>) -> String {
    let is_unnamed = node.get_name().begins_with("Hunch");
    let named = node.get_parent().filter(|_| is_unnamed).unwrap_or(node);
    named.get_name().to_string()
}

/// Says what a stage lacks that a check needs.
pub fn ensure_checkable(stage: &mut Stage) -> Outcome {
    if stage.level.is_none() {
        return Err(Failure::unconfigured("the world has no level yet"));
    }
    stage.sync_all();
    let has_player = |world: &World| Ok(world.inspect().targets().any(|it| it.1.is_some()));
    match stage.world.read(has_player)? {
        true => Ok(()),
        false => Err(Failure::unconfigured(format_args!(
            "the world has no player, so add a HunchTarget{} where the player starts",
            stage.node.suffix()
        ))),
    }
}

/// A copy of a stage's world, whose guards have the names that a report should use.
pub fn snapshot(stage: &mut Stage) -> Outcome<World> {
    ensure_checkable(stage)?;
    let (level, save) = (stage.world).read(|world| Ok((world.level().clone(), world.save())))?;
    let mut copy = World::new(level, &WorldDef::default())?;
    copy.restore(&save)?;
    for guard in Vec::from_iter(copy.inspect().guards().map(|it| it.id)) {
        let name = stage.node_of(guard).map(usual_name);
        // No two things may share a name, and a guard that has none is known by its number.
        if name.is_some_and(|name| copy.set_name(guard, &name).is_err()) {
            copy.set_name(guard, "")?;
        }
    }
    Ok(copy)
}

/// A path as one word of a command, whatever it holds.
fn quoted(path: &str) -> String {
    if !cfg!(windows) {
        format!("'{}'", path.replace('\'', r"'\''"))
    } else if path.contains(['$', '`', '%']) {
        // Only PowerShell's single quotes keep all of these as text.
        format!("'{}'", path.replace('\'', "''"))
    } else {
        format!("\"{path}\"")
    }
}

/// Writes `STEM.hunchlevel` and `STEM.hunchsave`, and gives the command that checks them.
pub fn write(world: &World, stem: &GString) -> Outcome<String> {
    if stem.get_file().is_empty() {
        return Err(Failure::invalid("path: must end in a name for the files"));
    }
    let stem = match stem.is_relative_path() {
        true => GString::from("res://").path_join(stem),
        false => stem.clone(),
    };
    let stem = ProjectSettings::singleton().globalize_path(&stem);
    // A folder that cannot be made shows up as a file that cannot be written.
    DirAccess::make_dir_recursive_absolute(&stem.get_base_dir());
    let paths = ["hunchlevel", "hunchsave", "html"].map(|kind| format!("{stem}.{kind}"));
    files::write(&GString::from(&paths[0]), &world.level().to_bytes())?;
    files::write(&GString::from(&paths[1]), &world.save())?;
    let [level, save, page] = paths.map(|path| quoted(&path));
    Ok(format!("hunch check {level} --world {save} --out {page}"))
}
