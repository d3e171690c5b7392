//! Draws the main scenes as an SVG bar chart.

use quadrille_bench::{Outcome, millis, times};

const WIDTH: usize = 760;
const LABEL_WIDTH: usize = 120;
const BAR_WIDTH: f64 = 480.0;
const BAR_HEIGHT: usize = 16;
const ROW_HEIGHT: usize = 48;
const TOP: usize = 48;

/// A pair of bars for each scene, on one scale: ours, and the fastest peer.
pub fn svg(title: &str, rows: &[(&str, Outcome)]) -> String {
    let rows: Vec<_> = rows
        .iter()
        .filter_map(|(scene, outcome)| {
            Some((scene, outcome.ours.first()?, outcome.fastest_peer()?))
        })
        .collect();
    let longest = rows.iter().map(|row| row.1.median.max(row.2.median)).fold(0.0, f64::max);
    let height = TOP + ROW_HEIGHT * rows.len();
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {height}' width='{WIDTH}' \
         font-family='sans-serif' font-size='13' fill='#24292f'>\n\
         <rect width='{WIDTH}' height='{height}' rx='6' fill='#fff'/>\n\
         <text x='16' y='28' font-size='15' font-weight='bold'>{title}</text>\n"
    );
    for (row, (scene, ours, peer)) in rows.into_iter().enumerate() {
        let top = TOP + ROW_HEIGHT * row;
        svg += &format!("<text x='16' y='{}'>{scene}</text>\n", top + BAR_HEIGHT + 5);
        let ratio = times(peer.median / ours.median);
        let bars = [
            (
                top,
                ours,
                "#0969da",
                format!("Quadrille, {} ms: {ratio} as fast", millis(ours.median)),
            ),
            (
                top + BAR_HEIGHT + 2,
                peer,
                "#afb8c1",
                format!("{}, {} ms", peer.name, millis(peer.median)),
            ),
        ];
        for (y, timing, colour, label) in bars {
            let length = BAR_WIDTH * timing.median / longest;
            svg += &format!(
                "<rect x='{LABEL_WIDTH}' y='{y}' width='{length:.1}' height='{BAR_HEIGHT}' \
                 fill='{colour}'/>\n<text x='{:.1}' y='{}'>{label}</text>\n",
                LABEL_WIDTH as f64 + length + 6.0,
                y + BAR_HEIGHT - 3,
            );
        }
    }
    svg + "</svg>\n"
}
