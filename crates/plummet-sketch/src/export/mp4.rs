//! H.264 video in an MP4 file.

use super::Encoded;
use crate::render::Picture;
use muxide::api::{Muxer, MuxerBuilder, VideoCodec};
use rusty_h264::{Encoder, EncoderConfig, YuvFrame};

/// Lower is finer. This keeps soft shadows free of blocks.
const QUANTIZER: u8 = 19;
/// The H.264 levels that players commonly take: the code, and the most macroblocks in a frame and in a second.
const LEVELS: [(u8, usize, usize); 4] =
    [(31, 3600, 108_000), (42, 8704, 522_240), (52, 36_864, 2_073_600), (62, 139_264, 16_711_680)];

pub(super) struct Mp4 {
    encoder: Encoder,
    frames_per_second: u32,
    samples: Vec<Vec<u8>>,
}

impl Mp4 {
    pub fn new([width, height]: [u16; 2], frames_per_second: u32) -> Encoded<Self> {
        if width % 2 + height % 2 != 0 {
            return Err(format!("an MP4 needs an even width and height, not {width}x{height}").into());
        }
        let mut config = EncoderConfig::baseline(width.into(), height.into());
        let blocks = config.mb_width() * config.mb_height();
        let fits = |&&(_, frame, second): &&(u8, usize, usize)| {
            blocks <= frame && blocks * frames_per_second as usize <= second
        };
        config.level_idc = LEVELS.iter().find(fits).ok_or("H.264 cannot hold this size at this frame rate")?.0;
        (config.qp, config.gop_size, config.framerate) = (QUANTIZER, 2 * frames_per_second, frames_per_second as f32);
        Ok(Self { encoder: Encoder::new(config)?, frames_per_second, samples: Vec::new() })
    }

    pub fn add(&mut self, picture: &Picture) -> Encoded<()> {
        // The baseline profile looks at no later frame, so each picture comes out at once.
        self.samples.push(self.encoder.try_encode(&to_yuv(picture))?);
        Ok(())
    }

    pub fn finish(self) -> Encoded<Vec<u8>> {
        let (config, rate) = (self.encoder.config(), f64::from(self.frames_per_second));
        let mut bytes = Vec::new();
        let builder = MuxerBuilder::new(&mut bytes).with_fast_start(true);
        let mut muxer: Muxer<_> =
            builder.video(VideoCodec::H264, config.width as u32, config.height as u32, rate).build()?;
        for (frame, sample) in self.samples.iter().enumerate() {
            muxer.write_video(frame as f64 / rate, sample, is_key_frame(sample))?;
        }
        muxer.finish()?;
        Ok(bytes)
    }
}

/// Whether a start code is followed by the header of an IDR slice.
fn is_key_frame(sample: &[u8]) -> bool {
    sample.windows(4).any(|bytes| bytes[..3] == [0, 0, 1] && bytes[3] & 0x1F == 5)
}

/// Studio-range YCbCr, with colour at half the resolution. The stream cannot name its matrix, so this uses the one
/// that players assume: BT.709 from 720 lines up, and BT.601 below.
fn to_yuv(picture: &Picture) -> YuvFrame {
    let [width, height] = picture.size.map(usize::from);
    let (from_red, from_blue) = if height >= 720 { (0.2126, 0.0722) } else { (0.299, 0.114) };
    let luma = |[red, green, blue]: [f32; 3]| green + from_red * (red - green) + from_blue * (blue - green);
    let y = picture.pixels.iter().map(|pixel| (16.5 + luma(pixel.map(f32::from)) * (219.0 / 255.0)) as u8).collect();
    let chroma = |channel: usize, share: f32| {
        let block = |i: usize| {
            let corner = 2 * (i / (width / 2) * width + i % (width / 2));
            let four = [0, 1, width, width + 1].map(|offset| picture.pixels[corner + offset].map(f32::from));
            let mean = [0, 1, 2].map(|channel| 0.25 * four.iter().map(|pixel| pixel[channel]).sum::<f32>());
            (128.5 + (mean[channel] - luma(mean)) / (1.0 - share) * (112.0 / 255.0)) as u8
        };
        (0..width * height / 4).map(block).collect()
    };
    YuvFrame { width, height, y, u: chroma(2, from_blue), v: chroma(0, from_red) }
}
