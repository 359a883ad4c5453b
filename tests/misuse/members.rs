//! The caller's arguments for names and members.

use hunch::*;

use crate::caller::Caller;

impl Caller {
    /// There are few keys, so that most are used again, and for members of another kind.
    pub fn key(&mut self) -> u64 {
        self.below(7).into()
    }

    pub fn two_keys(&mut self) -> *const u64 {
        let keys = [self.key(), self.key()];
        self.array(&keys)
    }

    fn name_bytes(&mut self) -> Vec<u8> {
        match self.is_wild() {
            true => self
                .pick(&[&b"\xff"[..], b"a\0b", &[b'x'; MAX_NAME + 1]])
                .into(),
            false => self.pick(&["", "a", "b", "é", "member:a:Target:0"]).into(),
        }
    }

    pub fn name(&mut self) -> *const u8 {
        let name = self.name_bytes();
        self.array(&name)
    }

    pub fn two_names(&mut self) -> *const u8 {
        let names = [self.name_bytes(), vec![0], self.name_bytes(), vec![0]].concat();
        self.array(&names)
    }

    /// A larger size than the true one would be a lie that no library could catch.
    pub fn stop_size(&mut self) -> u32 {
        match self.is_wild() {
            true => self.pick(&[0, 3, 12, 24, u32::MAX]),
            false => size_of::<Stop>() as u32,
        }
    }

    pub fn guard_setup(&mut self) -> *const GuardSetup {
        let setup = GuardSetup {
            position: self.somewhere(),
            facing: self.some_way(),
            ..Default::default()
        };
        self.def_like(setup)
    }

    pub fn camera_setup(&mut self) -> *const CameraSetup {
        let setup = CameraSetup {
            position: self.somewhere(),
            facing: self.some_way(),
            ..Default::default()
        };
        self.def_like(setup)
    }

    pub fn lamp_setup(&mut self) -> *const LampSetup {
        let setup = LampSetup {
            position: self.somewhere(),
            direction: self.some_way(),
            ..Default::default()
        };
        self.def_like(setup)
    }

    pub fn marker_setup(&mut self) -> *const MarkerSetup {
        use MarkerKind::*;
        let setup = MarkerSetup {
            kind: self.pick(&[Room, Opening, Exit, Prize, Alarm]),
            position: self.somewhere(),
            ..Default::default()
        };
        self.def_like(setup)
    }

    pub fn target_setup(&mut self) -> *const TargetSetup {
        let setup = TargetSetup {
            position: self.somewhere(),
            ..Default::default()
        };
        self.def_like(setup)
    }

    pub fn fixture_setup(&mut self) -> *const FixtureSetup {
        use FixtureKind::*;
        let setup = FixtureSetup {
            kind: self.pick(&[Door, Blocker, Light, Area, HidingSpot, Evidence, Screen]),
            volume: Volume::new(self.somewhere(), Vec3::splat(self.number(8.0))),
            opacity: self.number(1.0),
            is_solid: self.below(2),
            is_muffling: self.below(2),
            ..Default::default()
        };
        self.def_like(setup)
    }
}
