//! The 3D world against closed forms, conservation laws and the faults that users of other engines report. Every
//! scene runs on default settings.

mod bouncing;
mod chains;
mod crushing;
mod flight;
mod friction;
mod heavy;
mod joints;
mod seams;
mod stacks;
mod support;
mod tunnelling;
