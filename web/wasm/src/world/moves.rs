//! Movers and crowds.

use quadrille::{CrowdOptions, Hit, Move, Moved, Mover, Response, Vec2};
use wasm_bindgen::prelude::wasm_bindgen;

use super::builders::build;
use super::ids::Layers;
use super::{RawWorld, callback, shapes};
use crate::wire::{Arguments, Read, records, serve, try_listed};

const RESPONSES: [Response; 5] =
    [Response::Slide, Response::Bounce, Response::Stop, Response::Cross, Response::Ignore];

records! {
    Moved: |it| it.position, it.rotation, it.turned, it.grounded, it.ground, it.wall, it.ceiling,
        it.squeezed, it.carried, it.deflected;
}

fn respond(hit: &Hit) -> Response {
    RESPONSES[callback::ask(hit)]
}

impl Read for Mover {
    fn read(it: &mut Arguments<'_>) -> Self {
        let mover = it.get::<Option<Vec2>>().map_or(Self::top_down(), Self::new);
        build!(mover from it:
            Self::max_slope_degrees,
            Self::step_height,
            Self::snap,
            Self::corner_correction,
            Self::time_step,
            Self::mass,
        );
        let mover = mover.report_sensors(it.get()).turn_with_ground(it.get()).push_off(it.get());
        if !it.get::<bool>() {
            return mover;
        }
        RESPONSES.into_iter().fold(mover, |mover, response| match it.get() {
            Some(Layers(layers)) => mover.respond(layers, response),
            None => mover,
        })
    }
}

impl Read for Move<'_> {
    fn read(it: &mut Arguments<'_>) -> Self {
        let request = Self::by(it.get::<Vec2>());
        build!(request from it:
            Self::turn,
            |request, pivot: Vec2| request.about(pivot),
            |request, ()| request.drop_through(true),
            Self::aboard,
            |request, ()| request.respond_with(&respond),
        );
        request
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn move_by(&mut self) -> i32 {
        serve(|it| {
            let mut hits = Vec::new();
            Ok((self.world.move_with(it.get(), it.get(), &it.get(), &mut hits)?, hits))
        })
    }

    pub fn change_shape(&mut self) -> i32 {
        serve(|it| Ok(self.world.change_shape(it.get(), shapes::read(it)?, &it.get())?))
    }

    pub fn has_room(&self) -> i32 {
        serve(|it| Ok(self.world.has_room(it.get(), &shapes::read(it)?, &it.get())?))
    }

    pub fn move_crowd(&mut self) -> i32 {
        serve(|it| {
            let (ids, deltas, options) =
                (it.get::<Vec<_>>(), it.get::<Vec<Vec2>>(), CrowdOptions::new());
            build!(options from it: CrowdOptions::rounds);
            try_listed(|out| self.world.move_crowd_with(&ids, &deltas, &options, out))
        })
    }

    pub fn preview_move(&self) -> i32 {
        serve(|it| {
            let mut hits = Vec::new();
            Ok((self.world.preview_move(it.get(), it.get(), &it.get(), &mut hits)?, hits))
        })
    }
}
