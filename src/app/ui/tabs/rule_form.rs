//! Choosing the rule of the game in play, by name or by its notation.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{ComboBox, Ui};

use crate::app::editing::RuleCommand;
use crate::app::grid::Grid;
use crate::app::notices::Notice;
use crate::app::ui::kit::widgets::{entered, field, form_row, warning};
use crate::app::ui::outbox::Outbox;
use crate::app::ui::words;
use crate::life::error::Result;
use crate::life::rule::{NAMED_RULES, Rule};

const NOTATION_HELP: &str = "B lists the numbers of neighbours that give birth, and S those that \
    let a cell survive. A board may follow, as in :T20,20. Press Enter to use it.";
const MENU_HEIGHT: f32 = 420.0;

/// What is in the text field.
#[derive(Default)]
pub struct TypedRule {
    text: String,
    /// The rule that `text` was last set from.
    shown: Option<Rule>,
    problem: Option<String>,
}

/// Everything that the form reads.
#[derive(SystemParam)]
pub struct RuleForm<'w, 's> {
    grid: Res<'w, Grid>,
    typed: Local<'s, TypedRule>,
}

impl RuleForm<'_, '_> {
    /// Adds the form.
    pub fn show(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        let rule = self.grid.board().rule;
        let typed = &mut *self.typed;
        if typed.shown != Some(rule) {
            *typed = TypedRule {
                text: rule.to_string(),
                shown: Some(rule),
                problem: None,
            };
        }
        let menu = ComboBox::from_id_salt("rule")
            .width(ui.available_width())
            .height(MENU_HEIGHT);
        menu.truncate()
            .selected_text(words::rule(rule))
            .show_ui(ui, |ui| {
                for named in NAMED_RULES
                    .iter()
                    .flat_map(|(_, notation)| parse(notation, rule))
                {
                    let choice = ui.selectable_label(named == rule, words::rule(named));
                    if choice
                        .on_hover_text(named.unbounded().to_string())
                        .clicked()
                    {
                        outbox.send(RuleCommand::Set(named));
                    }
                }
            });
        let is_entered = form_row(ui, "Notation", |ui, label| {
            let field = ui.add(field(&mut typed.text)).labelled_by(label.id);
            entered(ui, &field.on_hover_text(NOTATION_HELP))
        });
        if is_entered {
            typed.problem = None;
            match parse(&typed.text, rule) {
                Ok(wanted) => outbox.send(RuleCommand::Set(wanted)),
                Err(error) => typed.problem = Some(Notice::error(&error).text),
            }
        }
        if let Some(problem) = &typed.problem {
            warning(ui, problem);
        }
    }
}

/// A rule keeps the present board, unless it names one.
fn parse(text: &str, present: Rule) -> Result<Rule> {
    let rule: Rule = text.parse()?;
    Ok(if text.contains(':') {
        rule
    } else {
        rule.on(present.topology)
    })
}
