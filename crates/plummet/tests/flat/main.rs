//! The 2D world against closed forms, conservation laws and brute force. Every scene runs on default settings.

mod bad_input;
mod contacts;
mod feel;
mod forces;
mod geometry;
mod joints;
#[path = "../physics/judging.rs"]
mod judging;
mod mechanics;
mod nets;
mod outlines;
mod particles;
mod repeatability;
mod saving;
mod seams;
mod soft;
mod speed;
mod support;
mod views;
mod wedging;
