//! Makes the README's animation: six scenes, played by bots, in one animated PNG.
//!
//! `cargo run --release --example poster -- docs/images/scenes.png`

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::io::BufWriter;

use quadrille_scenes::{Camera, Canvas, Input, Kind, Overlays, Scene, Settings};

const PANEL: [usize; 2] = [288, 180];
const SIZE: [usize; 2] = [3 * PANEL[0], 3 * PANEL[1]];
const FRAMES: u32 = 45;
const TICKS_PER_FRAME: u16 = 4;
/// Few colours keep the file small.
const COLOURS: usize = 63;
/// A pixel is left as it is while it is this near to right, by squared difference.
const NEAR_ENOUGH: u64 = 150;
/// The palette's last entry, which marks a pixel that is as it was in the frame before.
const UNCHANGED: u8 = COLOURS as u8;

type Colour = [u8; 3];

struct Panel {
    scene: Box<dyn Scene>,
    /// It stays still, as a moving one would change every pixel.
    camera: Camera,
    /// Its top left corner and its size, in pixels.
    corner: [usize; 2],
    size: [usize; 2],
}

/// Its place and its span count small panels.
fn panel(
    kind: Kind,
    ([column, row], span): ([usize; 2], usize),
    lead_in: u32,
    zoom: f32,
    set: fn(&mut Settings),
) -> Result<Panel, Box<dyn Error>> {
    let mut settings = Settings::default();
    set(&mut settings);
    let mut scene = kind.start(&settings)?;
    for _ in 0..lead_in {
        scene.tick(&Input::default())?;
    }
    let (corner, size) = ([column * PANEL[0], row * PANEL[1]], PANEL.map(|side| side * span));
    let camera = Camera::fitting(scene.view(), size.map(|side| side as f32));
    Ok(Panel { scene, camera: Camera { scale: camera.scale * zoom, ..camera }, corner, size })
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name the .png file to write")?;
    let mut panels = [
        panel(Kind::Wreckage, ([0, 0], 2), 190, 1.1, |_| {})?,
        panel(Kind::Horde, ([2, 0], 1), 150, 1.3, |it| it.count = Some(500))?,
        panel(Kind::Ship, ([2, 1], 1), 130, 1.35, |it| it.count = Some(3))?,
        panel(Kind::Swarm, ([0, 2], 1), 30, 1.0, |it| it.count = Some(110))?,
        panel(Kind::Slimes, ([1, 2], 1), 60, 1.0, |it| it.count = Some(100))?,
        panel(Kind::Tanks, ([2, 2], 1), 130, 2.0, |it| it.count = Some(120))?,
    ];
    let frames = (0..FRAMES).map(|_| frame(&mut panels)).collect::<Result<Vec<_>, _>>()?;
    write(&frames, File::create(path)?)
}

fn frame(panels: &mut [Panel]) -> Result<Vec<Colour>, Box<dyn Error>> {
    let mut pixels = vec![[0; 3]; SIZE[0] * SIZE[1]];
    for Panel { scene, camera, corner, size } in panels {
        for _ in 0..TICKS_PER_FRAME {
            scene.tick(&Input::default())?;
        }
        let mut canvas = Canvas::new(*size, *camera);
        scene.draw(&mut canvas, &Overlays::default());
        for (at, [red, green, blue, _]) in canvas.into_pixels().into_iter().enumerate() {
            let (x, y) = (corner[0] + at % size[0], corner[1] + at / size[0]);
            pixels[y * SIZE[0] + x] = [red, green, blue];
        }
    }
    Ok(pixels)
}

fn difference(a: Colour, b: Colour) -> u64 {
    (0..3).map(|part| u64::from(a[part].abs_diff(b[part])).pow(2)).sum()
}

/// Picks colours one by one: each time, the commonest that is far from those picked so far.
fn palette(uses: &BTreeMap<Colour, u64>) -> Vec<Colour> {
    let mut palette: Vec<Colour> = Vec::new();
    while palette.len() < COLOURS {
        let error = |colour| palette.iter().map(|&picked| difference(picked, colour)).min();
        let worst = uses.iter().max_by_key(|&(&colour, count)| count * error(colour).unwrap_or(1));
        palette.push(worst.map_or([0; 3], |(&colour, _)| colour));
    }
    palette
}

fn write(frames: &[Vec<Colour>], file: File) -> Result<(), Box<dyn Error>> {
    let mut uses = BTreeMap::new();
    frames.iter().flatten().for_each(|&colour| *uses.entry(colour).or_default() += 1);
    let palette = palette(&uses);
    let nearest =
        |colour| (0..UNCHANGED).min_by_key(|&at| difference(palette[usize::from(at)], colour));
    let entries: BTreeMap<_, _> =
        uses.keys().map(|&colour| (colour, nearest(colour).unwrap_or(0))).collect();

    let mut encoder = png::Encoder::new(BufWriter::new(file), SIZE[0] as u32, SIZE[1] as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette([palette.as_flattened(), &[0; 3]].concat());
    encoder.set_trns([&[255; COLOURS][..], &[0]].concat());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_animated(FRAMES, 0)?;
    encoder.set_frame_delay(TICKS_PER_FRAME, 60)?;
    encoder.set_blend_op(png::BlendOp::Over)?;
    let mut writer = encoder.write_header()?;
    let mut shown = vec![UNCHANGED; SIZE[0] * SIZE[1]];
    for frame in frames {
        let change = |(colour, shown): (&Colour, &mut u8)| {
            let entry = entries[colour];
            let error = palette.get(usize::from(*shown)).map(|&old| difference(old, *colour));
            if *shown == entry || error.is_some_and(|error| error < NEAR_ENOUGH) {
                return UNCHANGED;
            }
            *shown = entry;
            entry
        };
        writer.write_image_data(&frame.iter().zip(&mut shown).map(change).collect::<Vec<_>>())?;
    }
    Ok(writer.finish()?)
}
