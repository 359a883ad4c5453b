// Tests of doors, light boxes, lamps and markers. They are part of plugin.cpp's program.
#pragma once

#include "expect.h"
#include "game.h"

inline void AGuardKeepsToItsRoundAndOpensDoors() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100);
    UHunchFixtureComponent &Door = Game.Fixture(EHunchFixtureKind::Door, 500);
    UHunchFixtureComponent &Body = Game.Fixture(EHunchFixtureKind::Evidence, 1900);
    Body.bEnabled = false;
    AActor Stop;
    Stop.StandInPlace = At(1200);
    Guard.Stops.Add({&Stop, 60});
    Game.Play(10);
    EXPECT(Door.OnOpenRequested.Count == 1 && Door.DoorState == EHunchDoorState::Closed);
    EXPECT(std::fabs(Along(Guard) - 1200) < 100 && Body.OnFound.Count == 0);
    Body.bEnabled = true;
    Game.Play(3);
    EXPECT(Body.OnFound.Count == 1 && Guard.OnFoundEvidence.Count == 1 && Logged.empty());
}

inline void AGuardStandsBeforeADoorUntilItOpens() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100);
    UHunchFixtureComponent &Door = Game.Fixture(EHunchFixtureKind::Door, 500);
    Door.bOpensForGuards = false;
    AActor Stop;
    Stop.StandInPlace = At(1200);
    Guard.Stops.Add({&Stop, 60});
    Game.Play(6);
    EXPECT(Door.OnOpenRequested.Count > 0 && Guard.Speed == 0 && Along(Guard) < 450);
    Door.DoorState = EHunchDoorState::Open;
    Game.Play(4);
    EXPECT(Along(Guard) > 600);
}

inline void FixturesFollowTheirProperties() {
    FGame Game;
    UHunchFixtureComponent &Shade = Game.Fixture(EHunchFixtureKind::Light, 500);
    Shade.Size.X = 400;
    Game.Play(0.1);
    Shade.Brightness = 0.25f;
    Shade.GetOwner()->StandInPlace = At(1500);
    Game.Play(0.1);
    EXPECT(Game.Hunch.GetLightAt(At(500)) == 1 && Game.Hunch.GetLightAt(At(1500)) == 0.25f);
    Shade.Kind = EHunchFixtureKind::Bounds;
    Game.Play(0.1);
    UHunchGuardComponent &Guard = Game.Sentry(1500);
    Guard.BoundsActor = Shade.GetOwner();
    EXPECT(Game.Hunch.RaiseAlarm({}, At(100)) && Logged.empty());
    Game.Play(5);
    EXPECT(Game.Hunch.GetLightAt(At(1500)) == 1 && Guard.Awareness == EHunchAwareness::Alert && Along(Guard) > 1250);
}

inline void ALampGoesWithItsCarrierAndSmokeDimsIt() {
    FGame Game;
    Game.Settings.AmbientLight = 0;
    UHunchLampComponent &Lamp = Game.Spawn<UHunchLampComponent, AActor>(200);
    Game.Play(0.1);
    EXPECT(std::fabs(Game.Hunch.GetLightAt(At(700)) - 0.5625f) < 1e-3f);
    UHunchFixtureComponent &Smoke = Game.Fixture(EHunchFixtureKind::Screen, 400);
    Smoke.Size.X = 100;
    Game.Play(0.1);
    EXPECT(std::fabs(Game.Hunch.GetLightAt(At(700)) - 0.28125f) < 1e-3f);
    Lamp.Carrier = Game.Sentry(1700).GetOwner();
    Game.Play(0.1);
    EXPECT(Game.Hunch.GetLightAt(At(1800)) > 0.9f && Game.Hunch.GetLightAt(At(200)) == 0 && Logged.empty());
    Lamp.Carrier = Smoke.GetOwner();
    Game.Play(0.1);
    EXPECT(LoggedOnly(L"Carrier") && Game.Hunch.GetLightAt(At(200)) > 0.9f);
}

inline void AMarkerNamesItsRoom() {
    FGame Game;
    Game.Sentry(100);
    UHunchMarkerComponent &Marker = Game.Spawn<UHunchMarkerComponent, AActor>(900);
    Marker.Label = TEXT("the hall");
    Game.Play(0.1);
    EXPECT(Game.Hunch.GetRoomNameAt(At(1500)).Text == L"the hall");
    EXPECT(Game.Hunch.GetBeliefInRoom(TEXT("the hall"), {}) > 0.99f && Logged.empty());
    Marker.bEnabled = false;
    Game.Play(0.1);
    EXPECT(Game.Hunch.GetRoomNameAt(At(1500)).Text.empty());
    EXPECT(Game.Hunch.GetBeliefInRoom(TEXT("the hall"), {}) == 0 && LoggedOnly(L"no room is named"));
}

inline void TestFixtures() {
    AGuardKeepsToItsRoundAndOpensDoors();
    AGuardStandsBeforeADoorUntilItOpens();
    FixturesFollowTheirProperties();
    ALampGoesWithItsCarrierAndSmokeDimsIt();
    AMarkerNamesItsRoom();
}
