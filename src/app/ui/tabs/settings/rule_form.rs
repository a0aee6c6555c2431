//! The form for choosing the rule of the game in play, by name or by its notation.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{ComboBox, Key, Margin, TextEdit, Ui};

use crate::app::common::{Notice, RuleSearchPath};
use crate::app::editing::RuleCommand;
use crate::app::grid::Grid;
use crate::app::new_game::BoardSpec;
use crate::app::ui::kit::{footnote, form_row, set_accessible_name, warning};
use crate::app::ui::requests::Requests;
use crate::app::ui::words;
use crate::life::error::Result;
use crate::life::pattern::seeding::Seeding;
use crate::life::rule::{MENU_RULES, Marks, Rule, RuleFolders, RuleSources};

/// The tooltip of the field in which a rule is typed.
const NOTATION_HELP: &str = "B lists the numbers of neighbours that give birth, and S those that \
    let a cell survive. A board may follow, as in :T20,20. Press Enter to use it.";
/// The greatest height, in points, of the open menu of rules.
const MENU_HEIGHT: f32 = 420.0;

/// The contents of the text field in which a rule is typed.
#[derive(Default)]
pub struct TypedRule {
    text: String,
    /// The rule that `text` was last set from.
    shown: Option<Rule>,
    /// Why the text that was last entered is not a rule.
    problem: Option<String>,
}

/// The form in the Settings tab that changes the rule and the topology of the game in play.
#[derive(SystemParam)]
pub struct RuleForm<'w, 's> {
    grid: Res<'w, Grid>,
    spec: Res<'w, BoardSpec>,
    rules: Res<'w, RuleSearchPath>,
    typed: Local<'s, TypedRule>,
}

impl RuleForm<'_, '_> {
    /// Adds the controls that change the rule in play: a menu of rules, a field for a rule's
    /// notation, a menu of topologies, a switch that marks where cells have been alive, and a
    /// button that opens the gallery of rules.
    pub fn show(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let rule = &self.grid.board().rule;
        rule_menu(ui, rule, &self.rules, requests);
        self.typed.show(ui, rule, &self.rules, requests);
        topology_menu(ui, rule, self.spec.seeding, requests);
        if let Some(marked) = rule.with_marks(Marks::History) {
            let choose =
                |is_on| RuleCommand::Set(if is_on { marked } else { rule.without_marks() });
            let is_on = rule.marks().is_some();
            let switch = requests.switch(ui, "Mark where life has been", is_on, choose);
            switch.on_hover_text("The envelope of LifeHistory, from this generation on");
        }
    }
}

impl TypedRule {
    /// Adds the text field for a rule's notation. The text is reset whenever `rule`, the rule in
    /// play, changes. Enter asks for the typed rule, or explains why it cannot be read.
    fn show(&mut self, ui: &mut Ui, rule: &Rule, rules: &RuleSearchPath, requests: &mut Requests) {
        if self.shown.as_ref() != Some(rule) {
            self.text = rule.to_string();
            self.shown = Some(rule.clone());
            self.problem = None;
        }
        let label = footnote(ui, "Notation");
        // The field is multiline so that a long rule wraps, but Enter submits it and adds no line.
        let field = TextEdit::multiline(&mut self.text)
            .margin(Margin::symmetric(8, 5))
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .return_key(None);
        let field = ui.add(field).labelled_by(label.id);
        let field = field.on_hover_text(NOTATION_HELP);
        if field.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            field.surrender_focus();
            self.problem = None;
            match parse_typed_rule(&self.text, rule, &rules.folders()) {
                Ok(wanted) => requests.send(RuleCommand::Set(wanted)),
                Err(error) => self.problem = Some(Notice::error(&error).text),
            }
        }
        if let Some(problem) = &self.problem {
            warning(ui, problem);
        }
    }
}

/// Adds a drop-down menu of well-known rules. Choosing one keeps the topology of `rule`, the rule
/// in play.
fn rule_menu(ui: &mut Ui, rule: &Rule, rules: &RuleSearchPath, requests: &mut Requests) {
    let menu = ComboBox::from_id_salt("rule")
        .width(ui.available_width())
        .height(MENU_HEIGHT)
        .truncate();
    let shown = menu.selected_text(words::rule(rule)).show_ui(ui, |ui| {
        let folders = rules.folders();
        let read = |(_, notation)| Rule::parse_with(notation, folders.sources());
        for named in MENU_RULES.into_iter().flat_map(read) {
            let named = named.with_topology(rule.topology);
            let item = ui.selectable_label(named == *rule, words::rule(&named));
            if item.on_hover_text(named.unbounded().to_string()).clicked() {
                requests.send(RuleCommand::Set(named));
            }
        }
    });
    set_accessible_name(&shown.response, "Choose a rule");
}

/// Adds the menu that chooses whether the board in play is bounded and how its edges are joined,
/// without the choices that `rule` does not support. A bounded board keeps its size. An unbounded
/// one takes the size from `next`, the settings for new boards.
fn topology_menu(ui: &mut Ui, rule: &Rule, next: Seeding, requests: &mut Requests) {
    let (width, height) = match rule.topology.size() {
        (0, _) | (_, 0) => (next.width, next.height),
        size => size,
    };
    let boards = [
        String::new(),
        format!(":P{width},{height}"),
        format!(":T{width},{height}"),
        format!(":T{width}+1,{height}"),
        format!(":K{width}*,{height}"),
        format!(":C{width},{height}"),
        format!(":S{}", width.max(height)),
    ];
    form_row(ui, "Board", |ui, _| {
        let menu = ComboBox::from_id_salt("board").width(ui.available_width());
        let shown = menu
            .selected_text(words::board(rule.topology))
            .show_ui(ui, |ui| {
                let shapes = boards
                    .iter()
                    .flat_map(|board| format!("Life{board}").parse::<Rule>());
                for Rule { topology, .. } in shapes {
                    let moved = rule.with_topology(topology);
                    // A rule that cannot have a twist or a shift falls back on a plain torus.
                    if moved.topology.is_plane_or_torus() != topology.is_plane_or_torus() {
                        continue;
                    }
                    let name = words::board(topology);
                    if ui.selectable_label(moved == *rule, name).clicked() {
                        requests.send(RuleCommand::Set(moved));
                    }
                }
            });
        set_accessible_name(&shown.response, "Choose a shape of board");
    });
}

/// Parses the text of the rule field into the rule that is to replace `present`.
///
/// If the text names no topology, a different rule keeps the topology of `present`, while the same
/// rule becomes unbounded, since the player has deleted its topology.
fn parse_typed_rule(text: &str, present: &Rule, folders: &RuleFolders) -> Result<Rule> {
    let in_play = RuleSources {
        embedded: present.table_source(),
        ..folders.sources()
    };
    // Entering the present rule again reloads its file, which helps someone who is writing a rule
    // table. Any other text reuses the table in play, if it names that.
    let rule = match Rule::parse_with(text, folders.sources()) {
        Ok(reread) if text.trim() == present.to_string() => reread,
        _ => Rule::parse_with(text, in_play)?,
    };
    let names_a_board = text.contains(':') || !rule.topology.is_unbounded();
    if names_a_board || rule.family == present.family {
        return Ok(rule);
    }
    Ok(rule.with_topology(present.topology))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::testing::minimal_rule_file;

    #[test]
    fn a_table_is_read_afresh_only_when_the_same_rule_is_entered_again() {
        let folder = tempfile::tempdir().unwrap();
        let mut folders = RuleFolders::default();
        folders.add(folder.path());
        let write_table = |states: u16| {
            let text = minimal_rule_file("InTheMaking", states);
            std::fs::write(folder.path().join("InTheMaking.rule"), text).unwrap();
        };
        write_table(3);
        let present = parse_typed_rule("InTheMaking", &Rule::LIFE, &folders).unwrap();
        let states = |text, folders: &RuleFolders| {
            parse_typed_rule(text, &present, folders)
                .unwrap()
                .state_count()
        };

        write_table(4);
        assert_eq!(states("InTheMaking:T9,9", &folders), 3);
        assert_eq!(states("InTheMaking", &folders), 4);
        assert_eq!(states("InTheMaking", &RuleFolders::default()), 3);
    }
}
