//! The bars of a lesson: its question or its task above the board, and under it the answers to
//! choose from, or what came of the attempt.

use bevy::prelude::{Res, ResMut, State};
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;

use super::bars::{
    NEXT_WIDTH, PLAY_WIDTH, RETRY_ICON, congratulate, next_button, play_button, task_bar,
    verdict_bar, verdict_text,
};
use crate::app::learn::{ActiveLesson, Exercise, LearnCommand, LessonStatus, Predict};
use crate::app::playback::{PlayState, PlaybackCommand};
use crate::app::ui::kit::{
    CONTROL_HEIGHT, from_right, primary_of_width, warning, with_accessible_name,
};
use crate::app::ui::{Requests, WindowSpace};

/// Draws both bars of the open lesson.
pub fn show(
    mut space: ResMut<WindowSpace>,
    (exercise, active): (Res<Exercise>, Res<ActiveLesson>),
    state: Res<State<PlayState>>,
    mut requests: Requests,
) {
    let (lesson, requests) = (active.lesson, &mut requests);
    let task = active
        .question
        .map_or(lesson.task, |prediction| prediction.question);
    task_bar(&mut space, (&exercise, task), requests, |ui, requests| {
        requests.button(ui, RETRY_ICON, "Start over", LearnCommand::StartOver);
    });
    verdict_bar(&mut space, |ui| {
        if let Some(prediction) = active.question {
            ui.add_sized([PLAY_WIDTH, CONTROL_HEIGHT], |ui: &mut Ui| {
                ui.weak("Your guess:")
            });
            for (index, answer) in prediction.answers.into_iter().enumerate() {
                requests.text_button(ui, answer, Predict(index));
            }
            return;
        }
        if lesson.is_stepped() {
            let step = primary_of_width(icons::SKIP_FORWARD, "Step", PLAY_WIDTH);
            let step = |ui: &mut Ui| with_accessible_name(ui.add(step), "Step once");
            requests.control(ui, step, PlaybackCommand::Step);
        } else {
            play_button(ui, **state, requests);
        }
        ui.add_space(6.0);
        from_right(ui, |ui| {
            match active.status {
                LessonStatus::Done => next_button(ui, &exercise, requests),
                LessonStatus::Failed => {
                    let again = primary_of_width(RETRY_ICON, "Try again", NEXT_WIDTH);
                    requests.control(ui, again, LearnCommand::StartOver);
                }
                LessonStatus::InProgress => {}
            }
            verdict_text(ui, |ui| add_status(ui, &active));
        });
    });
}

/// Adds the lines on how the attempt at a lesson stands, and on how the player's guess did.
fn add_status(ui: &mut Ui, active: &ActiveLesson) {
    let lesson = active.lesson;
    let guess = lesson.prediction.as_ref().zip(active.predicted);
    match (active.status, guess) {
        (LessonStatus::Done, _) => {
            congratulate(
                ui,
                &match guess {
                    Some((prediction, guess)) if guess == prediction.right => {
                        "You did it, and your guess was right!".to_owned()
                    }
                    Some((prediction, _)) => format!(
                        "You did it! The answer was “{}”.",
                        prediction.answers[prediction.right]
                    ),
                    None => "You did it!".to_owned(),
                },
            );
            ui.label(lesson.explanation);
        }
        (LessonStatus::Failed, _) => _ = warning(ui, lesson.advice),
        (LessonStatus::InProgress, Some((prediction, guess))) => {
            ui.weak(format!(
                "Your guess: “{}”. Now find out.",
                prediction.answers[guess]
            ));
        }
        (LessonStatus::InProgress, None) => {}
    }
}
