//! Lists a map's objects: it gathers what each inherits, places it, and follows its references.

use std::collections::HashMap;

use quadrille::{Aabb, Pose, Rotation, Shape, Vec2};

use super::conventions::{layer_one_way, one_way};
use super::figure::{Affine, Point, position};
use super::notes::Notes;
use super::subject::Subject;
use super::{Level, Object, Objects, Options, drawing, levels};
use crate::error::{Error, Result};
use crate::limits::{Budget, COPIES, SHAPE_POINTS};
use crate::map::Map;
use crate::model::{self, FLIP_X, FLIP_Y, Form, Layer, Properties, Stack, Value};
use crate::text::is_garbled;

impl Map {
    /// Lists Tiled's objects or LDtk's entities, from every layer. Of the options, it follows the
    /// levels, the depths, the scale and the direction of y, so give it those of the bake.
    ///
    /// ```
    /// use quadrille_maps::{Map, Options, Value};
    ///
    /// let tmx = br#"<map tilewidth="16" tileheight="16"><objectgroup name="Things">
    ///     <object name="pit" x="32" y="48" width="16" height="16">
    ///         <properties><property name="damage" type="int" value="3"/></properties>
    ///     </object></objectgroup></map>"#;
    /// let map = Map::from_bytes("a.tmx", tmx, |_| Err(std::io::ErrorKind::NotFound.into()))?;
    /// let objects = map.objects(&Options::new().y_up().scale(1.0 / 16.0))?;
    ///
    /// let pit = objects.named("pit").unwrap();
    /// assert_eq!(pit.pose.position.to_array(), [2.0, -3.0]);
    /// assert_eq!(pit.property("damage"), Some(&Value::Int(3)));
    /// quadrille::World::new().insert(pit.sensor())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an object is damaged, or its template or tileset can't be read.
    pub fn objects(&self, options: &Options) -> Result<Objects> {
        options.check()?;
        self.list_objects(options).map_err(|error| error.within(&self.file))
    }

    fn list_objects(&self, options: &Options) -> Result<Objects> {
        let mut notes = Notes(self.notes.clone());
        let (levels, layers) = levels::chosen(self, options, &mut notes)?;
        let mut all = Vec::new();
        let (mut copies, mut points) = (Budget::new(COPIES), Budget::new(SHAPE_POINTS));
        for layer in layers {
            let within = |error: Error| error.within(layer.place());
            for object in layer.objects.as_ref().map_err(|error| within(error.clone()))? {
                let subject = Subject::object(layer, object).and_then(|subject| {
                    subject.need_tileset()?;
                    copies.spend(inherited_weight(&subject, object))?;
                    points.spend(drawing::most_points(&subject, object))?;
                    Ok(subject)
                });
                let named = |error: Error| within(error.within(format!("object {}", object.id)));
                all.push((subject.map_err(named)?, object));
            }
        }
        let key = |(subject, object): &(Subject, &model::Object)| {
            (scope_of(subject.layer), id_of(object))
        };
        let places = all.iter().enumerate().rev().map(|(index, it)| (key(it), index)).collect();
        let mut lister = Lister { map: self, options, places, copies };
        let levels = levels.into_iter().map(|level| lister.level(level)).collect::<Result<_>>()?;
        let list = |(index, (subject, object)): (usize, &(Subject, &model::Object))| {
            let listed = lister.object(index, subject, object);
            listed.map_err(|e| e.within(format!("{}: object {}", subject.layer.place(), object.id)))
        };
        let objects = all.iter().enumerate().map(list).collect::<Result<_>>()?;
        Ok(Objects { objects, levels, notes: notes.0 })
    }
}

/// Where an id is unique: in one Tiled map, or in all of an LDtk project.
fn scope(level: &model::Level) -> Option<usize> {
    level.stands_alone().then_some(level.index)
}

fn id_of(object: &model::Object) -> String {
    if let Form::Entity { iid, .. } = &object.form {
        iid.to_string()
    } else {
        object.id.to_string()
    }
}

/// The bytes that listing an object copies from elsewhere than its own place in the file.
fn inherited_weight(subject: &Subject, object: &model::Object) -> usize {
    let (stack, layer) = (subject.stack_without_tileset(), subject.layer);
    let inherited = stack.properties().skip(object.labels.properties.0.len());
    let text = if let Form::Text(text) = &object.form { text } else { "" };
    let texts = stack.names().chain([text]).chain(layer.name()).chain(layer.level());
    inherited.map(|(name, value)| name.len() + value.weight()).chain(texts.map(str::len)).sum()
}

struct Lister<'a> {
    map: &'a Map,
    options: &'a Options,
    /// Each object's place in the list, by its scope and id.
    places: HashMap<(Option<usize>, String), usize>,
    copies: Budget,
}

impl Lister<'_> {
    fn level(&mut self, level: &model::Level) -> Result<Level> {
        self.copies.spend(level.labels.defaults.as_ref().map_or(0, |it| it.properties.weight()))?;
        let corner = self.in_game(level.origin)?;
        let other = self.in_game([0, 1].map(|axis| level.origin[axis] + level.size[axis]))?;
        Ok(Level {
            name: level.name().map(String::from),
            class: level.labels.class.clone(),
            depth: level.depth,
            bounds: Aabb::point(corner).union(Aabb::point(other)),
            properties: self.properties(&Stack::of_layer(&level.labels), scope(level))?,
        })
    }

    fn object(&self, index: usize, subject: &Subject, object: &model::Object) -> Result<Object> {
        let (layer, stack) = (subject.layer, subject.stack_without_tileset());
        let anchor = [0, 1].map(|axis| layer.offset[axis] + object.position[axis]);
        // Adding zero turns -0 into 0.
        let degrees = if self.options.y_up { -object.degrees } else { object.degrees } as f32 + 0.0;
        let pose = Pose::new(self.in_game(anchor)?, Rotation::degrees(degrees));
        let (shape, origin) = self.shape(subject, object)?;
        let to_game = Affine::IDENTITY.scaled(self.options.factors());
        let [x, y] = Affine::IDENTITY.turned(degrees.into()).point(origin);
        let [at_x, at_y] = to_game.point(anchor);
        let flagged = if let Form::Tile(flagged, _) = object.form { flagged } else { 0 };
        let side = one_way(subject).or_else(|| layer_one_way(layer));
        let text = if let Form::Text(text) = &object.form { Some(text.to_string()) } else { None };
        self.check_text(text.as_deref().unwrap_or(""))?;
        Ok(Object {
            index,
            id: id_of(object),
            name: object.labels.inherited_name().into(),
            class: stack.class().into(),
            tags: object.labels.tags.clone(),
            layer: layer.labels.name.clone(),
            level: layer.level().map(String::from),
            pose,
            degrees,
            size: position(
                drawing::shown_size(subject, object).map(|it| it * self.options.factors()[0]),
            )?,
            shape,
            shape_pose: Pose::new(position([at_x + x, at_y + y])?, pose.rotation),
            one_way: side.map(|side| to_game.side(drawing::facing(subject, object, side))),
            tile: subject.value,
            flips: [FLIP_X, FLIP_Y].map(|flip| flagged & flip != 0),
            text,
            visible: !object.is_hidden,
            properties: self.properties(&stack, scope_of(layer))?,
        })
    }

    /// The shape before it is turned, and where its origin lies from the object's position.
    fn shape(&self, subject: &Subject, object: &model::Object) -> Result<(Shape, Point)> {
        let to_game = Affine::IDENTITY.scaled(self.options.factors());
        let mut parts = Vec::new();
        for figure in drawing::unturned(subject, object) {
            let figure = figure.mapped(to_game);
            parts.push(match figure.to_shape().map_err(Error::invalid)? {
                Some(part) => part,
                None => (Shape::circle(0.0).map_err(Error::invalid)?, figure.bounds()[0]),
            });
        }
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        let parts = parts.into_iter().map(|(shape, at)| (shape, Pose::at(model::to_vec2(at))));
        Ok((Shape::compound(parts).map_err(Error::invalid)?, [0.0; 2]))
    }

    fn in_game(&self, pixels: Point) -> Result<Vec2> {
        position([0, 1].map(|axis| pixels[axis] * self.options.factors()[axis]))
    }

    fn properties(&self, stack: &Stack, scope: Option<usize>) -> Result<Properties> {
        let entries = stack.properties().map(|(name, value)| (name.to_string(), value.clone()));
        let mut properties = Properties::new(entries.collect());
        self.settle_all(&mut properties, scope)?;
        Ok(properties)
    }

    fn settle_all(&self, properties: &mut Properties, scope: Option<usize>) -> Result<()> {
        let mut entries = properties.0.iter_mut();
        entries.try_for_each(|(name, value)| self.check_text(name).and(self.settle(value, scope)))
    }

    /// Puts a value's points in the game's units, and finds what its references lead to.
    fn settle(&self, value: &mut Value, scope: Option<usize>) -> Result<()> {
        match value {
            Value::Point { cell, position } => {
                *position = self.in_game(position.to_array().map(f64::from))?;
                *cell = self.options.cell(*cell);
            }
            Value::Object { id, index } => *index = self.places.get(&(scope, id.clone())).copied(),
            Value::List(items) => items.iter_mut().try_for_each(|it| self.settle(it, scope))?,
            Value::Class(members) => self.settle_all(members, scope)?,
            _ if self.map.garbled.is_some() => self.check_text(&value.to_text())?,
            _ => {}
        }
        Ok(())
    }

    fn check_text(&self, text: &str) -> Result<()> {
        self.map.garbled.as_ref().filter(|_| is_garbled(text)).cloned().map_or(Ok(()), Err)
    }
}

fn scope_of(layer: &Layer) -> Option<usize> {
    layer.level.as_deref().and_then(scope)
}
