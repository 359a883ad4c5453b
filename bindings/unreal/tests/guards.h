// Tests of how guards and cameras see, hear and move. They are part of plugin.cpp's program.
#pragma once

#include "expect.h"
#include "game.h"

inline void AGuardChasesAndCatches() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    UHunchTargetComponent &Player = Game.Player(1200);
    Game.Settings.BakeMilliseconds = 1;
    Game.Frames(1);
    EXPECT(!Game.Hunch.IsRunning());
    Game.Frames(400);
    EXPECT(Game.Hunch.OnBakeFinished.Count == 2 && Guard.OnGlimpsed.Count == 1 && Guard.OnAwarenessChanged.Count == 2);
    EXPECT(Guard.OnSpotted.Count == 1 && Player.OnCaught.Count == 1 && Guard.Target == Player.GetOwner());
    EXPECT(Along(Guard) > 1100 && Logged.empty());
    const size_t Before = allocations;
    Game.Frames(60);
    EXPECT(allocations == Before && Game.World.StandInDrawn == 0);
    Game.Hunch.bDrawDebug = true;
    Game.Frames(1);
    EXPECT(Game.World.StandInDrawn > 0);
}

inline void AGuardReachesPastItsCapsule() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    Guard.bMovesOwner = false;
    Game.Player(100 + 42 + 42);
    Game.Play(1);
    EXPECT(Guard.OnCaught.Count == 1);
}

inline void AGuardTurnsToANoise() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(1500);
    Guard.OnHeard.Handler = [](FVector Place, EHunchNoiseKind Kind, int32 Tag) {
        EXPECT(std::fabs(Place.X - At(700).X) < 150 && Kind == EHunchNoiseKind::Distraction && Tag == -7);
    };
    Game.Play(0);
    EXPECT(Game.Hunch.MakeNoise(At(700), 1500, EHunchNoiseKind::Distraction, -7));
    Game.Play(3);
    EXPECT(Guard.OnHeard.Count == 1 && Along(Guard) < 1400 && Guard.GetForwardVector().X < 0);
}

inline void WallsAndSmokeHide() {
    for (const int Cover : {0, 1, 2}) {
        FGame Game;
        Game.Settings.MaxTraces = Cover == 1 ? 0 : 8;
        if (Cover == 2) Game.Wall(300).bStandInAffectsNavigation = false;
        if (Cover == 1)
            Game.World.StandInWall = [](FVector A, FVector B) { return (A.X < At(300).X) != (B.X < At(300).X); };
        UHunchGuardComponent &Guard = Game.Sentry(100);
        Game.Player(500);
        Game.Play(0.5);
        EXPECT(Guard.OnSpotted.Count == (Cover == 0));
    }
}

inline void APawnIsNotHiddenByWhatItWearsOrHolds() {
    FGame Game;
    Game.Settings.MaxTraces = 8;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    AActor &Player = *Game.Player(500).GetOwner(), &Shield = Game.Place<AActor>(450);
    Player.StandInAttached.Add(&Shield), Shield.StandInParent = &Player;
    for (AActor *Actor : {Guard.GetOwner(), &Player, &Shield}) Game.AddBox(*Actor, {40, 40, 100});
    Game.Play(0.5);
    EXPECT(Guard.OnSpotted.Count == 1 && Game.Hunch.GetBakeReport().Walls.Num() == 0);
}

inline void ACrouchingPawnIsSlowerToNotice() {
    float Meters[2];
    for (const bool bCrouches : {false, true}) {
        FGame Game;
        UHunchGuardComponent &Guard = Game.Sentry(100);
        Cast<APawn>(Game.Player(1200).GetOwner())->StandInMovement.bStandInCrouches = bCrouches;
        Game.Play(0.5);
        Meters[bCrouches] = Guard.Meter;
    }
    EXPECT(Meters[1] < Meters[0]);
}

inline void AGuardWalksRoundASentryUnlessItsAvoidanceIsOff() {
    for (const bool bAvoids : {true, false}) {
        FGame Game;
        UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100), &Sentry = Game.Sentry(600);
        Guard.bUseProfile = !bAvoids;
        Guard.Profile.AvoidanceTime = 0;
        AActor Stop;
        Stop.StandInPlace = At(1200);
        Guard.Stops.Add({&Stop, 60});
        Game.Play(0);
        double Gap = 500;
        for (int Frame = 0; Frame < 720; Frame++) {
            Game.Frames(1);
            const FVector A = Guard.GetOwner()->StandInPlace, B = Sentry.GetOwner()->StandInPlace;
            Gap = std::min(Gap, std::hypot(A.X - B.X, A.Y - B.Y));
        }
        EXPECT(Along(Guard) > 1100 && (Gap > 42 + 42) == bAvoids && Logged.empty());
    }
}

inline void AWrongStopOrBoundsIsLoggedOnce() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100);
    AActor Stop;
    Stop.StandInPlace = At(1200);
    Guard.Stops.Add({nullptr, 60});
    Game.Play(2);
    EXPECT(LoggedOnly(L"Stops") && Along(Guard) == 100);
    Guard.Stops[0].Actor = &Stop;
    Game.Play(1);
    Stop.bStandInGarbage = true;
    Game.Play(9);
    EXPECT(LoggedOnly(L"Stops") && std::fabs(Along(Guard) - 1200) < 100);
    Guard.BoundsActor = Game.Fixture(EHunchFixtureKind::Light, 500).GetOwner();
    Game.Play(1);
    EXPECT(LoggedOnly(L"BoundsActor"));
}

inline void AStrandedGuardSaysSo() {
    FGame Game;
    Game.AddTile(2500);
    AActor &Stop = Game.Place<AActor>(3000);
    Game.Spawn<UHunchGuardComponent>(100).Stops.Add({&Stop, 0});
    Game.Play(20);
    EXPECT(LoggedOnly(L"stranded"));
}

inline void ACameraSweeps() {
    for (const bool bTurnsOwner : {false, true}) {
        FGame Game;
        UHunchCameraComponent &Camera = Game.Camera(100);
        Camera.bTurnsOwner = bTurnsOwner;
        Camera.GetOwner()->StandInYaw = 20;
        Camera.Profile.SweepAngle = 60;
        // This adds it to a world that has no floor for it to stand on yet.
        if (bTurnsOwner) EXPECT(Camera.Stun(0));
        Game.Play(0);
        double Least = 20, Most = 20, Last = 20;
        for (int Frame = 0; Frame < 900; Frame++) {
            Game.Frames(1);
            const double Yaw = Camera.GetComponentRotation().Yaw;
            EXPECT(std::fabs(Yaw - std::exchange(Last, Yaw)) < 30.1 / 60);
            Least = std::min(Least, Yaw), Most = std::max(Most, Yaw);
        }
        EXPECT(std::fabs(Least + 10) < 1 && std::fabs(Most - 50) < 1 && Along(Camera) == 100);
        EXPECT((Camera.StandInYaw == 0) == bTurnsOwner && (Camera.GetOwner()->StandInYaw == 20) != bTurnsOwner);
        EXPECT(Camera.Stun(9) && (Game.Play(8), Camera.GetComponentRotation().Yaw == Last) && Logged.empty());
    }
}

inline void ACameraCallsItsSquad() {
    FGame Game;
    UHunchCameraComponent &Camera = Game.Camera(100);
    Camera.Profile.SweepAngle = 0;
    UHunchGuardComponent &Guard = Game.Sentry(1900);
    UHunchTargetComponent &Player = Game.Player(700);
    Game.Play(8);
    EXPECT(Camera.OnGlimpsed.Count == 1 && Camera.OnSpotted.Count == 1 && Camera.OnShouted.Count > 0);
    EXPECT(Camera.Target == Player.GetOwner() && Camera.OnCaught.Count == 0 && Guard.OnCaught.Count == 1);
    Camera.Profile.Range = -1;
    Game.Play(1);
    EXPECT(LoggedOnly(L"range"));
}

inline void TestGuards() {
    AGuardChasesAndCatches();
    AGuardReachesPastItsCapsule();
    AGuardTurnsToANoise();
    WallsAndSmokeHide();
    APawnIsNotHiddenByWhatItWearsOrHolds();
    ACrouchingPawnIsSlowerToNotice();
    AGuardWalksRoundASentryUnlessItsAvoidanceIsOff();
    AWrongStopOrBoundsIsLoggedOnce();
    AStrandedGuardSaysSo();
    ACameraSweeps();
    ACameraCallsItsSquad();
}
