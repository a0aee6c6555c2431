//! Which parts of the interface are open.

use bevy::prelude::*;

use super::stage::Stage;

/// Answers [`LayoutCommand`]s.
pub fn plugin(app: &mut App) {
    app.init_state::<Drawer>().init_resource::<Layout>();
    app.add_message::<LayoutCommand>();
    app.add_systems(PreUpdate, apply_commands.in_set(Stage::React));
}

/// What is open at the right of the board.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Drawer {
    /// Nothing.
    #[default]
    Closed,
    /// The patterns.
    Library,
    /// The census and the last identification.
    Explore,
}

/// The parts that are either open or not.
#[derive(Resource, Debug, Default)]
pub struct Layout {
    /// Whether the side panel is hidden.
    pub panel_hidden: bool,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// Whether the help sheet is open.
    pub help: bool,
}

/// Opens or closes a part of the interface.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum LayoutCommand {
    /// Opens this drawer, or closes it if it is open.
    Toggle(Drawer),
    /// Opens the drawer that says what is on the board.
    ShowFindings,
    /// Opens or closes the help sheet.
    ToggleHelp,
    /// Closes the help sheet.
    CloseHelp,
    /// Hides or shows the side panel.
    TogglePanel,
    /// Enters or leaves full screen.
    ToggleFullScreen,
}

fn apply_commands(
    mut commands: MessageReader<LayoutCommand>,
    drawer: Res<State<Drawer>>,
    mut next: ResMut<NextState<Drawer>>,
    mut layout: ResMut<Layout>,
) {
    for &command in commands.read() {
        match command {
            LayoutCommand::Toggle(open) if *drawer == open => next.set(Drawer::Closed),
            LayoutCommand::Toggle(wanted) => next.set(wanted),
            LayoutCommand::ShowFindings => next.set(Drawer::Explore),
            LayoutCommand::ToggleHelp => layout.help = !layout.help,
            LayoutCommand::CloseHelp => layout.help = false,
            LayoutCommand::TogglePanel => layout.panel_hidden = !layout.panel_hidden,
            LayoutCommand::ToggleFullScreen => layout.full_screen = !layout.full_screen,
        }
    }
}
