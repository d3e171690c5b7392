//! Pong between two bots. The ball is a body, and gets faster with every return.

use quadrille::{Collider, Mover, Response, Result, Vec2, World};

const TICK: f32 = 1.0 / 60.0;
const PADDLE_SPEED: f32 = 9.0;
const BALL: u64 = 1 << 1;

fn main() -> Result<()> {
    let mut world = World::new();
    for y in [-10.5, 10.5] {
        world.insert(Collider::rect(40.0, 1.0).at([0.0, y]).fixed())?;
    }
    let mut paddle = |x| world.insert(Collider::rect(0.5, 4.0).at([x, 0.0]));
    let paddles = [paddle(-16.0)?, paddle(16.0)?];
    let ball = world.insert(Collider::circle(0.4).layers(BALL).velocity([14.0, 5.0]))?;
    // The walls stop a paddle. The ball doesn't: the step knocks it out of the way.
    let mover = Mover::top_down().respond(BALL, Response::Ignore);

    let (mut hits, mut impacts) = (Vec::new(), Vec::new());
    let (mut score, mut returns) = ([0, 0], 0);
    while score.iter().all(|&points| points < 3) {
        let at = world.position(ball).unwrap_or_default();
        for paddle in paddles {
            let gap = at.y - world.position(paddle).unwrap_or_default().y;
            let most = PADDLE_SPEED * TICK;
            world.move_by(paddle, [0.0, gap.clamp(-most, most)], &mover, &mut hits)?;
        }

        world.step(TICK, &mut impacts)?;
        // The ball was inserted last, so it has the higher id and is always `b`.
        if impacts.iter().any(|impact| paddles.contains(&impact.a)) {
            returns += 1;
            world.set_velocity(ball, world.velocity(ball).unwrap_or_default() * 1.2)?;
        }

        if at.x.abs() > 18.0 {
            score[usize::from(at.x < 0.0)] += 1;
            println!("{} - {} after {returns} returns", score[0], score[1]);
            returns = 0;
            world.set_position(ball, Vec2::ZERO)?;
            world.set_velocity(ball, [-14.0 * at.x.signum(), 4.0 + score[0] as f32])?;
        }
    }
    Ok(())
}
