//! The controls of the Check panel, at the bottom of the editor.

use godot::classes::control::SizeFlags;
use godot::classes::node::AutoTranslateMode;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    Button, CheckBox, Control, EditorInterface, HFlowContainer, Label, OptionButton, ProgressBar,
    Tree, VBoxContainer,
};
use godot::obj::NewAlloc;
use godot::prelude::*;
use hunch::Vec3;

use super::drawing::Choices;
use super::findings::{Findings, Kind};

const FLOORS: [&str; 3] = ["Watched Standing", "Watched Crouching", "No Floor"];

const INVITATION: &str = "Check runs the scene with no window, and shows where it is watched, its safest \
    routes, its traps and its mistakes.";

const KEY: &str = "Blue floor is never watched, and red floor often is. A room shows the odds of \
    getting away. Click a line to find it.";

pub struct Panel {
    pub root: Gd<VBoxContainer>,
    pub check: Gd<Button>,
    pub copy: Gd<Button>,
    pub clear: Gd<Button>,
    pub list: Gd<Tree>,
    bar: Gd<ProgressBar>,
    floor: Gd<OptionButton>,
    storey: Gd<OptionButton>,
    rooms: Gd<CheckBox>,
    status: Gd<Label>,
}

fn add<T: NewAlloc + Inherits<Node>>(parent: &Gd<impl Inherits<Node>>) -> Gd<T> {
    let child = T::new_alloc();
    parent.clone().upcast().add_child(&child);
    child
}

impl Panel {
    pub fn new() -> Self {
        let root = VBoxContainer::new_alloc();
        let row: Gd<HFlowContainer> = add(&root);
        let mut panel = Self {
            check: add(&row),
            bar: add(&row),
            floor: add(&row),
            storey: add(&row),
            rooms: add(&row),
            copy: add(&row),
            clear: add(&row),
            status: add(&root),
            list: add(&root),
            root,
        };
        let scale = EditorInterface::singleton().get_editor_scale();
        panel.root.set_name("HunchCheck");
        // A room called "File" must not be put into the editor's language.
        (panel.root).set_auto_translate_mode(AutoTranslateMode::DISABLED);
        (panel.root).set_custom_minimum_size(Vector2::DOWN * 220.0 * scale);
        panel.bar.set_h_size_flags(SizeFlags::EXPAND_FILL);
        FLOORS.iter().for_each(|text| panel.floor.add_item(*text));
        panel.rooms.set_text("Rooms");
        panel.rooms.set_pressed(true);
        panel.copy.set_text("Copy Command");
        (panel.copy).set_tooltip_text("Copies the command that writes this report as a web page.");
        panel.clear.set_text("Clear");
        panel.status.set_autowrap_mode(AutowrapMode::WORD_SMART);
        panel.list.set_v_size_flags(SizeFlags::EXPAND_FILL);
        panel.list.set_hide_root(true);
        panel.list.set_hide_folding(true);
        panel.list.set_allow_reselect(true);
        panel.list.set_h_scroll_enabled(false);
        panel.reset(None);
        panel
    }

    fn show_choices(&self, are_shown: bool) {
        let controls: [Gd<Control>; 5] = [
            self.floor.clone().upcast(),
            self.storey.clone().upcast(),
            self.rooms.clone().upcast(),
            self.copy.clone().upcast(),
            self.clear.clone().upcast(),
        ];
        for mut control in controls {
            control.set_visible(are_shown);
        }
    }

    /// Empties it, and shows a message or else says what it is for.
    pub fn reset(&mut self, message: Option<&str>) {
        self.check.set_text("Check");
        self.bar.hide();
        self.show_choices(false);
        self.list.clear();
        self.status.set_text(message.unwrap_or(INVITATION));
    }

    pub fn show_progress(&mut self, scene: &GString, progress: f64) {
        let doing = if progress > 0.0 {
            "Checking"
        } else {
            "Starting"
        };
        self.check.set_text("Cancel");
        self.bar.show();
        self.bar.set_value(100.0 * progress);
        (self.status).set_text(&format!("{doing} {}…", scene.get_file()));
    }

    pub fn show_findings(&mut self, scene: &GString, findings: &Findings) {
        let mistakes = findings.items.iter().filter(|it| it.kind == Kind::Mistake);
        let mistakes = match mistakes.count() {
            0 => "no mistakes".into(),
            1 => "1 mistake".into(),
            count => format!("{count} mistakes"),
        };
        self.reset(Some(&format!("{} has {mistakes}. {KEY}", scene.get_file())));
        self.show_choices(true);
        self.storey.clear();
        for height in &findings.storeys {
            self.storey.add_item(&format!("Storey at {height:.1} m"));
        }
        self.show_storey(findings, findings.start);
        self.storey.set_visible(findings.storeys.len() > 1);

        // The first row is the hidden root of the others.
        self.list.create_item();
        for item in &findings.items {
            let Some(mut row) = self.list.create_item() else {
                return;
            };
            row.set_text(0, &item.text);
            row.set_autowrap_mode(0, AutowrapMode::WORD_SMART);
            let colour = match item.kind {
                Kind::Mistake | Kind::NoRoute => "error_color",
                Kind::Trap => "warning_color",
                Kind::Route => "success_color",
                Kind::Summary | Kind::Room => continue,
            };
            let colour = self.list.get_theme_color_ex(colour).theme_type("Editor");
            row.set_custom_color(0, colour.done());
        }
    }

    pub fn show_storey(&mut self, findings: &Findings, place: Vec3) {
        if !findings.storeys.is_empty() {
            self.storey.select(findings.storey_of(place) as i32);
        }
    }

    /// The index of the item that is selected in the list.
    pub fn selected(&self) -> Option<usize> {
        self.list.get_selected()?.get_index().try_into().ok()
    }

    pub fn choices(&self, route: Option<usize>) -> Choices {
        Choices {
            stance: (self.floor.get_selected().try_into().ok()).filter(|&stance| stance < 2),
            shows_rooms: self.rooms.is_pressed(),
            storey: self.storey.get_selected().try_into().unwrap_or(0),
            route,
            selected: self.selected(),
        }
    }
}
