//! The odds of getting away after being seen, from many short games.
//!
//! Every room gets the same number of games, and each game is played at every difficulty from the same
//! place and moment, so that the difficulties can be compared.

use anyhow::Result;
use hunch::{GuardDef, GuardId, Preset, SquadDef, SquadId, World};
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::forecast::Forecast;
use crate::fugitive::Fugitive;
use crate::setup::Setup;
use crate::{Difficulty, Odds, Options};

/// By default each difficulty has about `USUAL_WORK` games divided by the number of guards, since a game's
/// cost grows with them. Each room still has from `GAMES_PER_ROOM.0` to `GAMES_PER_ROOM.1`. Fewer than
/// four could never show a trap.
const USUAL_WORK: usize = 2000;
const GAMES_PER_ROOM: (usize, usize) = (4, 25);
/// The normal deviate for 95% confidence.
const DEVIATE: f32 = 1.96;

const PRESETS: [(Difficulty, Preset); 3] = [
    (Difficulty::Easy, Preset::Easy),
    (Difficulty::Normal, Preset::Normal),
    (Difficulty::Hard, Preset::Hard),
];

#[derive(PartialEq)]
struct Defs {
    guards: Vec<(GuardId, GuardDef)>,
    squads: Vec<(SquadId, SquadDef)>,
}

/// `own` with a preset's value for each setting in which the presets differ.
fn with_preset<Def>(own: Def, preset: Option<Preset>, of: fn(Preset) -> Def) -> Result<Def>
where
    Def: Serialize + DeserializeOwned,
{
    let Some(preset) = preset else {
        return Ok(own);
    };
    let [easy, hard, wanted] = [Preset::Easy, Preset::Hard, preset]
        .map(of)
        .map(serde_json::to_value);
    let (easy, hard, wanted, mut own) = (easy?, hard?, wanted?, serde_json::to_value(own)?);
    for (name, value) in own.as_object_mut().into_iter().flatten() {
        if easy[name] != hard[name] {
            *value = wanted[name].clone();
        }
    }
    Ok(Def::deserialize(own)?)
}

impl Defs {
    fn new(world: &World, preset: Option<Preset>) -> Result<Self> {
        let inspection = world.inspect();
        let walkers = inspection.guards().filter(|it| it.def.run_speed > 0.0);
        let guards = walkers.map(|it| Ok((it.id, with_preset(it.def, preset, GuardDef::preset)?)));
        let squad = |id| {
            Ok((
                id,
                with_preset(inspection.squad_def(id)?, preset, SquadDef::preset)?,
            ))
        };
        Ok(Self {
            guards: guards.collect::<Result<_>>()?,
            squads: world.squads().map(squad).collect::<Result<_>>()?,
        })
    }

    fn apply(&self, world: &mut World) -> hunch::Result<()> {
        (self.guards.iter()).try_for_each(|(id, def)| world.set_guard_def(*id, def))?;
        (self.squads.iter()).try_for_each(|(id, def)| world.set_squad_def(*id, def))
    }
}

/// The games to play.
pub struct Plan {
    difficulties: Vec<(Difficulty, Defs)>,
    /// The index of the world's own difficulty.
    own: usize,
    /// Each room that the player can get to, with its nodes.
    rooms: Vec<(u32, Vec<u32>)>,
    games_per_room: usize,
    seed: u64,
}

impl Plan {
    pub fn new(setup: &Setup, options: &Options) -> Result<Self> {
        let world = setup.game(&setup.save)?.world;
        let presets = PRESETS
            .iter()
            .map(|it| Ok((it.0, Defs::new(&world, Some(it.1))?)));
        let (mut difficulties, own) = (
            presets.collect::<Result<Vec<_>>>()?,
            Defs::new(&world, None)?,
        );
        // Normal is tried first, since a world with no guards has every preset.
        let own =
            ([1, 0, 2].into_iter().find(|&it| difficulties[it].1 == own)).unwrap_or_else(|| {
                difficulties.push((Difficulty::Custom, own));
                PRESETS.len()
            });
        let mut rooms = vec![Vec::new(); setup.level.rooms().len()];
        let nodes = (0..).zip(setup.level.node_rooms());
        for (node, &room) in nodes.filter(|it| setup.is_reachable(it.0)) {
            rooms[room as usize].push(node);
        }
        let rooms = Vec::from_iter((0..).zip(rooms).filter(|it| !it.1.is_empty()));
        let usual = USUAL_WORK / setup.guards.len().max(1) / rooms.len();
        Ok(Self {
            difficulties,
            own,
            games_per_room: match options.games {
                Some(games) => games.div_ceil(rooms.len()),
                None => usual.clamp(GAMES_PER_ROOM.0, GAMES_PER_ROOM.1),
            },
            rooms,
            seed: options.seed,
        })
    }

    pub fn game_count(&self) -> usize {
        self.rooms.len() * self.difficulties.len() * self.games_per_room
    }

    /// Calls `advance` after each game.
    pub fn play(
        &self,
        setup: &Setup,
        forecast: &Forecast,
        advance: &(dyn Fn() + Sync),
    ) -> Result<Escapes<'_>> {
        let play = |fugitive: &mut Fugitive, index: usize| {
            let (group, round) = (index / self.games_per_room, index % self.games_per_room);
            let (room, nodes) = &self.rooms[group / self.difficulties.len()];
            let seed = fastrand::Rng::with_seed(self.seed).u64(..);
            let mut random = fastrand::Rng::with_seed(seed ^ u64::from(*room) << 32 ^ round as u64);
            let mut pick = |count: usize| random.u32(..count as u32) as usize;
            let mut game = setup.game(&forecast.saves[pick(forecast.saves.len())])?;
            let defs = &self.difficulties[group % self.difficulties.len()].1;
            defs.apply(&mut game.world)?;
            (fugitive.gets_away(game, std::array::from_fn(|_| nodes[pick(nodes.len())])))
                .inspect(|_| advance())
        };
        let games = (0..self.game_count())
            .into_par_iter()
            .with_max_len(self.games_per_room);
        let outcomes: Vec<bool> =
            (games.map_init(|| Fugitive::new(setup), play)).collect::<Result<_>>()?;
        let count = |games: &[bool]| games.iter().filter(|&&it| it).count();
        Ok(Escapes {
            plan: self,
            wins: outcomes.chunks(self.games_per_room).map(count).collect(),
        })
    }
}

/// The outcome of the games.
pub struct Escapes<'a> {
    plan: &'a Plan,
    /// For each room, and for each difficulty in turn, the games in which the player got away.
    wins: Vec<usize>,
}

/// Wilson's score interval (1927), which holds for few games and for odds near 0 or 1.
fn interval(wins: usize, games: usize) -> (f32, f32) {
    let (wins, games, square) = (wins as f32, games as f32, DEVIATE * DEVIATE);
    let spread = DEVIATE * (wins * (games - wins) / games + square / 4.0).sqrt();
    let bound = |spread: f32| ((wins + square / 2.0 + spread) / (games + square)).clamp(0.0, 1.0);
    (
        bound(-spread).min(wins / games),
        bound(spread).max(wins / games),
    )
}

impl Escapes<'_> {
    fn odds(&self, difficulty: usize, wins: usize, rooms: usize) -> Odds {
        let games = rooms * self.plan.games_per_room;
        let (low, high) = interval(wins, games);
        Odds {
            difficulty: self.plan.difficulties[difficulty].0,
            is_own: difficulty == self.plan.own,
            games: games as u32,
            odds: wins as f32 / games as f32,
            low,
            high,
        }
    }

    fn wins_in(&self, room: u32) -> &[usize] {
        let index = self.plan.rooms.partition_point(|it| it.0 < room);
        let count = self.plan.difficulties.len();
        &self.wins[index * count..][..count]
    }

    pub fn overall(&self) -> Vec<Odds> {
        let count = self.plan.difficulties.len();
        let wins = |first| self.wins.iter().skip(first).step_by(count).sum();
        ((0..count).map(|it| self.odds(it, wins(it), self.plan.rooms.len()))).collect()
    }

    pub fn own(&self) -> Odds {
        self.overall()[self.plan.own]
    }

    pub fn of_room(&self, room: u32) -> Vec<Odds> {
        let wins = self.wins_in(room).iter().enumerate();
        wins.map(|(it, &wins)| self.odds(it, wins, 1)).collect()
    }

    pub fn own_in(&self, room: u32) -> Odds {
        self.of_room(room)[self.plan.own]
    }

    pub fn is_trap(&self, room: u32) -> bool {
        self.own_in(room).high < 0.5
    }
}
