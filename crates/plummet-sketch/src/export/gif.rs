//! Animated GIFs. Each frame holds only the pixels that changed, in a palette of its own, lightly dithered.

use super::Encoded;
use crate::render::Picture;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::*;

/// The palette entry that lets the last frame show through.
const UNCHANGED: u8 = 255;
/// A pixel is left alone until a channel has drifted further than this.
const TOLERANCE: u8 = 2;
/// A palette entry is a poor match if a channel is further off than this.
const POOR_MATCH: u8 = 3;
/// How many pixels the palette learns from.
const LESSONS: usize = 60_000;
/// Bayer's pattern. It stays still from frame to frame, where spreading the error would crawl.
const DITHER: [[i8; 4]; 4] = [[-2, 0, -1, 1], [1, -1, 2, 0], [-1, 1, -2, 0], [2, 0, 1, -1]];

pub(super) struct Gif {
    encoder: Encoder<Vec<u8>>,
    frames_per_second: u64,
    frames: u64,
    /// What each pixel was when it was last written.
    written: Vec<[u8; 3]>,
}

impl Gif {
    /// Players slow down any frame shorter than two hundredths of a second.
    const FASTEST: u32 = 50;

    pub fn new([width, height]: [u16; 2], frames_per_second: u32) -> Encoded<Self> {
        if frames_per_second > Self::FASTEST {
            return Err(format!("a GIF shows at most {} frames a second; lower --fps", Self::FASTEST).into());
        }
        let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, frames_per_second: frames_per_second.into(), frames: 0, written: Vec::new() })
    }

    pub fn add(&mut self, picture: &Picture) -> Encoded<()> {
        let [width, height] = picture.size;
        let stale = |(i, now): (usize, &[u8; 3])| {
            self.written
                .get(i)
                .is_none_or(|then| (0..3).any(|channel| now[channel].abs_diff(then[channel]) > TOLERANCE))
        };
        let changed: Vec<usize> =
            picture.pixels.iter().enumerate().filter(|&pixel| stale(pixel)).map(|(i, _)| i).collect();
        let palette = learn_palette(&changed, &picture.pixels);
        let entry = |&i: &usize| {
            let nudge = DITHER[i / usize::from(width) % 4][i % usize::from(width) % 4];
            let [red, green, blue] = picture.pixels[i].map(|channel| channel.saturating_add_signed(nudge));
            palette.index_of(&[red, green, blue, 255]) as u8
        };
        let entries: Vec<u8> = changed.par_iter().map(entry).collect();
        let colors = palette.color_map_rgb();
        let mut buffer = vec![UNCHANGED; picture.pixels.len()];
        self.written.resize(picture.pixels.len(), [0; 3]);
        for (&i, entry) in changed.iter().zip(entries) {
            // A poor match is remembered as it shows, so that a later palette mends it and leaves no ghost.
            let (wanted, shown) =
                (picture.pixels[i], [0, 1, 2].map(|channel| colors[3 * usize::from(entry) + channel]));
            let close = (0..3).all(|channel| wanted[channel].abs_diff(shown[channel]) <= POOR_MATCH);
            (buffer[i], self.written[i]) = (entry, if close { wanted } else { shown });
        }

        // Delays are whole hundredths, so they alternate to keep the pace.
        let start_of = |frame: u64| frame * 100 / self.frames_per_second;
        let delay = (start_of(self.frames + 1) - start_of(self.frames)) as u16;
        self.frames += 1;
        let mut frame = Frame::from_palette_pixels(width, height, buffer, colors, Some(UNCHANGED));
        (frame.delay, frame.dispose) = (delay, DisposalMethod::Keep);
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> Encoded<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}

/// The learner needs many lessons however few the pixels are, so a small set is repeated.
fn learn_palette(changed: &[usize], pixels: &[[u8; 3]]) -> NeuQuant {
    let lesson = |n: usize| {
        let [red, green, blue] = pixels[changed.get(n * changed.len() / LESSONS).copied().unwrap_or(0)];
        [red, green, blue, 255]
    };
    NeuQuant::new(1, UNCHANGED.into(), &(0..LESSONS).flat_map(lesson).collect::<Vec<u8>>())
}
