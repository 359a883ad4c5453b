// Tests of commands, squads, handlers and wrong values. They are part of plugin.cpp's program.
#pragma once

#include "expect.h"
#include "game.h"

inline void HandlersMayDestroyAndSpawn() {
    FGame Game;
    UHunchGuardComponent &First = Game.Sentry(100), &Second = Game.Sentry(150);
    UHunchTargetComponent &Player = Game.Player(400);
    First.OnAwarenessChanged.Handler = [&](EHunchAwareness) {
        Game.Destroy(First);
        for (int Index = 0; Index < 20; Index++) EXPECT(Game.Sentry(1900).Stun(9));
    };
    Second.OnSpotted.Handler = [&](AActor *) { Game.Destroy(Player); };
    Game.Play(1);
    EXPECT(First.OnSpotted.Count == 0 && Second.OnSpotted.Count == 1 && Player.OnSpotted.Count == 0);
    EXPECT(Second.Target == nullptr && Logged.empty());
}

inline void WrongValuesAreLoggedOnce() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    Guard.bUseProfile = true;
    Guard.Profile.Zones.SetNum(9);
    Game.Player(400);
    Game.Play(1);
    EXPECT(LoggedOnly(L"zone_count") && Guard.OnSpotted.Count == 1);
    Game.Settings.AmbientLight = 2;
    Game.Play(1);
    EXPECT(LoggedOnly(L"ambient_light"));
    EXPECT(!Game.Hunch.MakeNoise(At(NAN)) && LoggedOnly(L"position"));
    EXPECT(!Game.Hunch.CallOff(TEXT("Nobody")) && LoggedOnly(L"squad") && Game.Hunch.CallOff({}));
}

inline void SquadsGoByNameWhateverItsCase() {
    FGame Game;
    UHunchGuardComponent &First = Game.Sentry(100), &Second = Game.Sentry(300), &Other = Game.Sentry(500);
    First.Squad = TEXT("Roof"), Second.Squad = TEXT("ROOF");
    FHunchSquadProfile Wrong;
    Wrong.Cunning = 2;
    Game.Settings.Squads.Add(TEXT("roof"), Wrong);
    Game.Play(0.5);
    EXPECT(LoggedOnly(L"cunning") && Game.Hunch.RaiseAlarm(TEXT("rOOf"), At(1900)));
    Game.Frames(1);
    EXPECT(First.Awareness == EHunchAwareness::Alert && Second.Awareness == EHunchAwareness::Alert && Other.Meter == 0);
    Second.Squad = {};
    Game.Frames(1);
    EXPECT(First.Awareness == EHunchAwareness::Alert && Second.Awareness == EHunchAwareness::Unaware);
}

inline void ASquadRemembersWhereItFoundThePlayer() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    UHunchTargetComponent &Player = Game.Player(1900);
    Game.Play(0.1);
    EXPECT(Game.Hunch.RaiseAlarm({}, At(1800)));
    Game.Play(5);
    TArray<FHunchHabit> Habits;
    EXPECT(Guard.OnSpotted.Count > 0 && Game.Hunch.CallOff({}) && Game.Hunch.GetHabits({}, Habits));
    EXPECT(Habits[0].Kind == EHunchHabitKind::Place && Habits[0].Target == Player.GetOwner());
    EXPECT(std::fabs(Habits[0].Place.X - At(1900).X) < 1 && Habits[0].Radius == 250);
    EXPECT(Game.Hunch.ForgetHabits({}) && Game.Hunch.GetHabits({}, Habits) && Habits.Num() == 0);
}

// Each way for the space to be chosen: before the bake begins, during it, and with no navmesh at all.
inline void CommandsMayComeBeforeTheBake() {
    for (const int When : {0, 1, 2}) {
        FGame Game;
        Game.Settings.BakeMilliseconds = 1;
        EXPECT(!Game.Hunch.MakeNoise(At(700)) && LoggedOnly(L"no Hunch component"));
        const auto Tiles = Game.NavMesh.StandInTiles;
        if (When == 2) Game.NavMesh.StandInTiles.clear();
        UHunchGuardComponent &Listener = Game.Sentry(1500), &Alarmed = Game.Sentry(1000);
        // A stunned guard would be a clue, and draw the others to it.
        UHunchCameraComponent &Stunned = Game.Camera(1900);
        Alarmed.Squad = TEXT("Alarmed");
        Listener.OnHeard.Handler = [](FVector Place, EHunchNoiseKind, int32) {
            EXPECT(std::fabs(Place.X - At(1100).X) < 150 && std::fabs(Place.Y - At(1100).Y) < 150);
        };
        Game.Frames(When);
        EXPECT(When < 2 || LoggedOnly(L"Nav Mesh Bounds Volume"));
        EXPECT(Game.Hunch.MakeNoise(At(1100)) && Stunned.Stun(60) && Game.Hunch.RaiseAlarm(TEXT("Alarmed"), At(100)));
        EXPECT(!Game.Hunch.IsRunning() && Game.Hunch.GetLightAt(At(100)) == 0);
        Game.NavMesh.StandInTiles = Tiles;
        for (int Frame = 0; Frame < 200 && !Game.Hunch.IsRunning(); Frame++) Game.Frames(1);
        Game.Frames(120);
        EXPECT(Listener.OnHeard.Count == 1 && Stunned.Activity == EHunchActivity::Stunned);
        EXPECT(Alarmed.Awareness == EHunchAwareness::Alert && Along(Alarmed) < 700 && Logged.empty());
    }
}

inline void TestCommands() {
    HandlersMayDestroyAndSpawn();
    WrongValuesAreLoggedOnce();
    SquadsGoByNameWhateverItsCase();
    ASquadRemembersWhereItFoundThePlayer();
    CommandsMayComeBeforeTheBake();
}
