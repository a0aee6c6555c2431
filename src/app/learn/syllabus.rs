//! The list of lessons. Each teaches one idea, through one thing to do on the board, and names the
//! function of [`checks`](super::checks) that judges it.

use super::checks::{
    AFTER_THE_CRASH, CROWDED_CELL, FOURTH_BLOCK, GLIDER_AND_BEEHIVE, GUN, GUN_WITHOUT_BLOCK,
    LessonStatus, PARENTS_OF_BLOCKS, check_blinker, check_crowded, check_eater, check_gun,
    check_pasts, check_rescue, has_ended_at_once, parse_cells, status_by_fate,
};
use crate::life::analysis::Fate;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::game::Game;
use crate::life::pattern::Pattern;

/// One lesson of the tutorial: its text, its first board and the check that judges it. Its patterns
/// are RLE, with their top left corners at the same cell.
#[derive(Debug)]
pub struct Lesson {
    /// The key under which the player's progress stores the lesson. It must never change.
    pub id: &'static str,
    /// The title that the player sees.
    pub title: &'static str,
    /// The question that is asked before the task, if there is one.
    pub prediction: Option<Prediction>,
    /// The instructions for the player.
    pub task: &'static str,
    /// The hint that is shown when an attempt has failed.
    pub advice: &'static str,
    /// The idea that the lesson teaches, which is shown once the lesson is done.
    pub explanation: &'static str,
    /// The cells that are alive at first.
    start: &'static str,
    /// The cells that are outlined for the player.
    marked: &'static str,
    /// True if the marked cells are put in the player's hand, so that they need not be drawn.
    pub(super) gives_stamp: bool,
    /// True if the lesson turns on the "Why?" view, which marks the next births and deaths.
    pub(super) shows_why: bool,
    /// The speed of play, in generations a second.
    pub(super) speed: f64,
    /// The generation at which play stops, if the lesson begins by playing on its own.
    pub(super) plays_until: Option<u64>,
    /// Returns the status of the lesson for the game so far.
    pub(super) check: fn(&Game) -> LessonStatus,
}

/// A question on what will happen, which a lesson asks before it shows that.
#[derive(Debug)]
pub struct Prediction {
    /// The question, with whatever the player needs to know to work it out.
    pub question: &'static str,
    /// The answers that the player chooses from.
    pub answers: [&'static str; 3],
    /// The index of the right answer.
    pub right: usize,
}

/// The values of the fields that an entry of [`LESSONS`] leaves out.
const DEFAULT_LESSON: Lesson = Lesson {
    id: "",
    title: "",
    prediction: None,
    task: "",
    advice: "",
    explanation: "",
    start: "",
    marked: "",
    gives_stamp: false,
    shows_why: false,
    speed: 4.0,
    plays_until: None,
    check: |_| LessonStatus::InProgress,
};

/// Every lesson of the tutorial, in order of play.
pub static LESSONS: [Lesson; 10] = [
    Lesson {
        id: "three-cells",
        title: "Three in a row",
        prediction: Some(Prediction {
            question: "Each cell has eight neighbours. A live cell lives on if two or three of them \
                are alive, and an empty one is born if exactly three are. What will three cells in \
                a row do?",
            answers: ["Stay as they are", "Die out", "Flip back and forth"],
            right: 2,
        }),
        task: "Click the three outlined cells. Then press Step twice, and watch the cells that \
            are marked to die or to be born.",
        advice: "That was another shape. Try again, and click just the outlined cells.",
        explanation: "Every cell counts its eight neighbours. With two or three it lives on, and \
            otherwise it dies. An empty cell with exactly three is born.",
        marked: "3o!",
        shows_why: true,
        check: check_blinker,
        ..DEFAULT_LESSON
    },
    Lesson {
        id: "dying-out",
        title: "Two cells",
        prediction: Some(Prediction {
            question: "Suppose that you remove two of these four cells. Each of the other two \
                then has one neighbour. What happens next?",
            answers: ["Both live on", "Both die", "The square grows back"],
            right: 1,
        }),
        task: "These four cells keep each other alive. Click two or three to remove them, so that \
            the rest are marked to die. Then press Step.",
        advice: "Life goes on. An empty cell with three neighbours is born, so remove more.",
        explanation: "A cell with fewer than two neighbours dies of loneliness.",
        start: "2o$2o!",
        shows_why: true,
        check: |game| match status_by_fate(game, 1, |fate| *fate == Fate::Extinct) {
            LessonStatus::Done if !game.board().cells.is_empty() => LessonStatus::InProgress,
            status => status,
        },
        ..DEFAULT_LESSON
    },
    Lesson {
        id: "crowded",
        title: "In a crowd",
        prediction: Some(Prediction {
            question: "The outlined cell has four live neighbours. How many must go, at least, \
                for it to live on?",
            answers: ["None", "One", "Three"],
            right: 1,
        }),
        task: "The outlined cell is marked to die. Click one or two of its neighbours to remove \
            them, so that it lives on. Then press Step.",
        advice: "The middle cell did not live on. Try again, and leave it two or three \
            neighbours.",
        explanation: "A cell with more than three neighbours dies of crowding.",
        start: "obo$bo$obo!",
        marked: CROWDED_CELL,
        shows_why: true,
        check: check_crowded,
        ..DEFAULT_LESSON
    },
    Lesson {
        id: "still-life",
        title: "A ring of six",
        prediction: Some(Prediction {
            question: "When this ring is closed, each of its six cells will have two live \
                neighbours. What will the ring do?",
            answers: ["Grow", "Stay as it is", "Die out"],
            right: 1,
        }),
        task: "This ring has a gap. Click the empty cell that saves both of the cells that are \
            marked to die. Then press Step.",
        advice: "Something changed. Try again, and close the ring at the lower right.",
        explanation: "Nothing is born and nothing dies. That is a still life, and this one is \
            called a beehive.",
        start: "b2o$o2bo$bo!",
        shows_why: true,
        check: |game| match status_by_fate(game, 1, |fate| *fate == Fate::Stable) {
            LessonStatus::Done if !has_ended_at_once(game) => LessonStatus::Failed,
            status => status,
        },
        ..DEFAULT_LESSON
    },
    Lesson {
        id: "oscillator",
        title: "Ten in a row",
        prediction: Some(Prediction {
            question: "Three in a row repeat every 2 generations. What will ten in a row do?",
            answers: ["The same", "Repeat more slowly", "Die out"],
            right: 1,
        }),
        task: "Drag along the ten outlined cells, and press Play.",
        advice: "A row of another length does something else. Try again, and draw exactly ten.",
        explanation: "It comes back every 15 generations. A shape that repeats is an oscillator, \
            and this one is the pentadecathlon.",
        marked: "10o!",
        speed: 8.0,
        check: |game| status_by_fate(game, 32, |fate| *fate == Fate::Periodic { period: 15 }),
        ..DEFAULT_LESSON
    },
    Lesson {
        id: "glider",
        title: "Five lopsided cells",
        prediction: Some(Prediction {
            question: "These five cells will be back in the same shape after 4 generations. The \
                shape is lopsided. Where will it be?",
            answers: ["In the same place", "Upside down", "One cell farther on"],
            right: 2,
        }),
        task: "Click the five outlined cells, and press Play.",
        advice: "That one does not fly. Try again, and click just the outlined cells.",
        explanation: "No cell moves, yet the shape does: every 4 generations it is built anew one \
            cell farther on. That is a glider.",
        marked: "bo$2bo$3o!",
        speed: 8.0,
        check: |game| status_by_fate(game, 28, |fate| matches!(fate, Fate::Moving(_))),
        ..DEFAULT_LESSON
    },
    Lesson {
        id: "gun",
        title: "A machine",
        prediction: Some(Prediction {
            question: "Once it is whole, this machine makes a glider every 30 generations. What \
                will the number of live cells do?",
            answers: ["Grow for ever", "Level off", "Fall to nothing"],
            right: 0,
        }),
        task: "This machine lacks a block. Click the four outlined cells, press Play, and watch \
            the edge of the board.",
        advice: "It has broken down. Try again, and add the block before you press Play.",
        explanation: "A gun makes gliders for ever, and the board grows to make room for them.",
        start: GUN_WITHOUT_BLOCK,
        marked: "2$34b2o$34b2o!",
        speed: 15.0,
        check: check_gun,
        ..DEFAULT_LESSON
    },
    Lesson {
        id: "eater",
        title: "A hook in the way",
        prediction: Some(Prediction {
            question: "The outline shows a hook of only seven cells, in the way of this gun's \
                gliders. What will happen to the hook when they hit it?",
            answers: ["It is wrecked", "It grows", "It heals each time"],
            right: 2,
        }),
        task: "Put the hook that follows your pointer exactly onto the outline, and click. Then \
            press Play.",
        advice: "It has to be in exactly the right place. Try again.",
        explanation: "This hook is called an eater, because it swallows each glider and heals \
            itself. Whole computers have been built from guns and eaters.",
        start: GUN,
        marked: "18$32b2o$32bobo$34bo$34b2o!",
        gives_stamp: true,
        speed: 15.0,
        check: check_eater,
        ..DEFAULT_LESSON
    },
    Lesson {
        id: "rewind",
        title: "Change the past",
        task: "A glider wrecks the beehive. Drag back on the graph under the board, remove a cell \
            of the glider before it hits, and press Play.",
        advice: "The beehive was lost all the same. Go back before the crash, and remove more of \
            the glider.",
        explanation: "You can go back to any generation and change it. A new future grows from \
            there.",
        start: GLIDER_AND_BEEHIVE,
        speed: 10.0,
        plays_until: Some(AFTER_THE_CRASH),
        check: check_rescue,
        ..DEFAULT_LESSON
    },
    Lesson {
        id: "many-pasts",
        title: "Many pasts, one future",
        prediction: Some(Prediction {
            question: "These three shapes are all different. How many different shapes will there \
                be after one step?",
            answers: ["One", "Two", "Three"],
            right: 0,
        }),
        task: "Click any three of the four outlined cells, to make one more shape. Then press \
            Step, and compare what the shapes become.",
        advice: "Try again, and click exactly three of the outlined cells before you press Step.",
        explanation: "A board has one future, but it may have many pasts, or none: a Garden of \
            Eden. On My board, draw your name and press A to find a past for it.",
        start: PARENTS_OF_BLOCKS,
        marked: FOURTH_BLOCK,
        shows_why: true,
        check: check_pasts,
        ..DEFAULT_LESSON
    },
];

impl Lesson {
    /// True if the lesson has the player press Step and not Play.
    pub fn is_stepped(&self) -> bool {
        self.shows_why
    }

    /// Returns the cells that are outlined on the board, to show the player where to draw.
    pub fn marked_cells(&self) -> Cells {
        parse_cells(self.marked)
    }

    /// Returns the board that the lesson begins with.
    pub fn first_board(&self) -> Board {
        Board::default().with_cells(&parse_cells(self.start))
    }

    /// Returns the lesson's outlined cells as a pattern to put in the player's hand.
    pub(super) fn stamp(&self) -> Pattern {
        Pattern {
            board: Board::default().with_cells(&self.marked_cells()),
            ..Pattern::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::game::NewGame;
    use crate::life::testing::evolve;

    #[test]
    fn a_well_placed_eater_does_not_fail_before_its_ending_is_found() {
        let lesson = LESSONS.iter().find(|lesson| lesson.id == "eater").unwrap();
        let gun = lesson.first_board();
        let with_eater = gun.with_cells(&gun.cells.union(&lesson.marked_cells()));
        for (start, expected) in [
            (gun, LessonStatus::Failed),
            (with_eater, LessonStatus::InProgress),
        ] {
            let mut game = Game::new(NewGame::exercise(start.clone(), "", None), usize::MAX);
            game.set_present(evolve(&start, 120));
            assert_eq!(check_eater(&game), expected);
        }
    }
}
