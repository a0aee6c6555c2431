//! Choosing the kind of board, its size and the rule.

use bevy_egui::egui::{Button, ComboBox, DragValue, TextEdit, Ui};

use super::{Screen, entered};
use crate::app::action::Action;
use crate::life::error::Result;
use crate::life::rule::{NAMED_RULES, Rule, Topology};

const PRESETS: [u32; 7] = [10, 20, 50, 100, 256, 1024, 4096];

#[derive(Default)]
pub struct Form {
    /// The rule that the fields were last set from.
    shown: Option<Rule>,
    size: (u32, u32),
    rule: String,
    rule_name: &'static str,
    problem: Option<String>,
}

impl Form {
    fn show_rule(&mut self, rule: Rule) {
        let text = rule.unbounded().to_string();
        let rule_name = NAMED_RULES
            .iter()
            .find(|(_, known)| *known == text)
            .map_or("Another rule", |(name, _)| name);
        let size = Some(rule.topology.size())
            .filter(|_| !rule.topology.is_open())
            .unwrap_or(self.size);
        *self = Self {
            shown: Some(rule),
            size,
            rule: text,
            rule_name,
            problem: None,
        };
    }
}

/// A typed rule keeps the present board, unless it names one.
fn parse(text: &str, topology: Topology) -> Result<Rule> {
    text.parse().map(|rule: Rule| {
        if text.contains(':') {
            rule
        } else {
            rule.on(topology)
        }
    })
}

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    let (rule, form) = (screen.grid.board().rule, &mut screen.fields.board_form);
    let topology = rule.topology;
    // A change that is still in question may yet be turned down, and the fields must then go back.
    if screen.layout.pending_rule.is_some() {
        form.shown = None;
    } else if form.shown != Some(rule) {
        form.show_rule(rule);
    }
    if topology.is_open() {
        let side = |cells: i128| cells.min(Topology::MAX_SIDE.into()) as u32;
        form.size = (
            side(screen.grid.extent.width()),
            side(screen.grid.extent.height()),
        );
    }
    let sized = |(width, height), wraps| rule.on(Topology::new(width, height, wraps));
    let mut wanted = None;
    ui.horizontal(|ui| {
        for (label, about, is_chosen, choice) in [
            (
                "Expanding",
                "Grows wherever life comes near an edge",
                topology.is_open(),
                rule.unbounded(),
            ),
            (
                "Fixed",
                "Everything past the edge is dead",
                !topology.is_open() && !topology.wraps(),
                sized(form.size, false),
            ),
            (
                "Torus",
                "Each edge joins the opposite one",
                topology.wraps(),
                sized(form.size, true),
            ),
        ] {
            if ui.radio(is_chosen, label).on_hover_text(about).clicked() {
                wanted = Some(choice);
            }
        }
    });
    if !topology.is_open() {
        ui.horizontal_wrapped(|ui| {
            for side in [&mut form.size.0, &mut form.size.1] {
                ui.add(DragValue::new(side).range(0..=Topology::MAX_SIDE))
                    .on_hover_text("Width and height in cells; 0 leaves that way unbounded");
            }
            if ui
                .add_enabled(form.size != topology.size(), Button::new("Resize"))
                .clicked()
            {
                wanted = Some(sized(form.size, topology.wraps()));
            }
            ComboBox::from_id_salt("preset")
                .width(80.0)
                .selected_text("Presets")
                .show_ui(ui, |ui| {
                    for side in PRESETS
                        .into_iter()
                        .filter(|side| ui.button(format!("{side} × {side}")).clicked())
                    {
                        wanted = Some(sized((side, side), topology.wraps()));
                    }
                });
        });
    }
    let mut typed = None;
    ui.horizontal(|ui| {
        let label = ui.weak("Rule");
        let field = ui.add(TextEdit::singleline(&mut form.rule).desired_width(104.0)).labelled_by(label.id);
        if entered(
            ui,
            &field
                .on_hover_text("B lists the neighbour counts that give birth, S those that survive. Enter applies it."),
        ) {
            typed = Some(form.rule.clone());
        }
        ComboBox::from_id_salt("rule").width(110.0).truncate().selected_text(form.rule_name).height(420.0).show_ui(
            ui,
            |ui| {
                for (name, text) in NAMED_RULES {
                    if ui.selectable_label(name == form.rule_name, format!("{name}   {text}")).clicked() {
                        typed = Some(text.to_owned());
                    }
                }
            },
        );
    });
    if let Some(parsed) = typed.map(|text| parse(&text, topology)) {
        form.problem = parsed.as_ref().err().map(ToString::to_string);
        wanted = parsed.ok();
    }
    form.problem
        .iter()
        .for_each(|problem| drop(ui.colored_label(ui.visuals().error_fg_color, problem)));
    screen.actions.extend(wanted.map(|rule| Action::SetRule {
        rule,
        confirmed: false,
    }));
}
