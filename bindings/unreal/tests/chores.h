// Tests of clues, chores, keys and civilians. They are part of plugin.cpp's program.
#pragma once

#include "BTService_Hunch.h"
#include "expect.h"
#include "game.h"
#include "network.h"

// A guard who is sent through a door.
struct FDoorGame : FGame {
    UHunchGuardComponent &Guard = Sentry(100);
    UHunchFixtureComponent &Door = Fixture(EHunchFixtureKind::Door, 500);

    bool GetsThrough() { return Play(0), EXPECT(Guard.SendTo(At(1600), false)), Play(15), Along(Guard) > 1500; }
};

inline void ADoorIsShutBehindAGuardUnlessItIsFromTheFirstRelease() {
    for (const int32 Version : {-1, 1}) {
        FDoorGame Game;
        FArchive Map{Version};
        Game.Door.Serialize(Map);
        Game.Guard.OnChoreBegan.Handler = [&](EHunchChore Chore, AActor *Other) {
            EXPECT(Chore == EHunchChore::ShutDoor && Other == Game.Door.GetOwner() && Other == Game.Guard.ChoreActor);
        };
        EXPECT(Game.GetsThrough() && Game.Guard.OnChoreBegan.Count == 1 && Game.Door.OnChoreRequested.Count == 1);
        EXPECT((Game.Door.DoorState == EHunchDoorState::Open) == (Version < 1) && Game.Guard.Chore == EHunchChore::None);
    }
}

inline void ALockedDoorOpensOnlyForItsKeyAndIsLockedAgain() {
    for (const int32 Keys : {1, 4}) {
        FDoorGame Game;
        Game.Door.DoorState = EHunchDoorState::Locked, Game.Door.Keys = 6, Game.Door.bShutsBehindGuards = false;
        Game.Guard.bUseProfile = true, Game.Guard.Profile.Keys = Keys;
        EXPECT(Game.GetsThrough() == (Keys == 4) && Game.Door.DoorState == EHunchDoorState::Locked);
    }
}

inline void ADoorThatAHandlerLocksStaysLocked() {
    FDoorGame Game;
    Game.Door.OnOpenRequested.Handler = [&](AActor *) { Game.Door.DoorState = EHunchDoorState::Locked; };
    EXPECT(!Game.GetsThrough() && Game.Door.OnOpenRequested.Count == 1);
}

inline void AKeyPastTheSixteenthIsLogged() {
    FDoorGame Game;
    Game.Door.Keys = 1 << 16;
    Game.Play(0.1);
    EXPECT(LoggedOnly(L"keys: must be from 0 to 65535"));
}

inline void AWatchedDoorKeepsItsUsualStateThroughASaveAndABake() {
    TArray<uint8> State;
    {
        FDoorGame Game;
        Game.Door.bWatched = true;
        Game.Play(1);
        Game.Door.DoorState = EHunchDoorState::Open;
        EXPECT(Game.Hunch.SaveState(State));
    }
    FDoorGame Game;
    Game.Door.bWatched = true, Game.Door.DoorState = EHunchDoorState::Open;
    Game.Guard.OnFoundClue.Handler = [&](EHunchClueKind Kind, AActor *Fixture, FVector) {
        EXPECT(Kind == EHunchClueKind::Door && Fixture == Game.Door.GetOwner());
    };
    EXPECT(Game.Hunch.RestoreState(State));
    Game.Hunch.Rebake();
    Game.Play(40);
    EXPECT(Game.Guard.OnFoundClue.Count == 1 && Game.Door.DoorState == EHunchDoorState::Closed && Logged.empty());
}

// A guard who looks at a watched lamp, which also has a light of the engine's.
struct FLampGame : FGame {
    UHunchGuardComponent &Guard = Sentry(100);
    UHunchLampComponent &Lamp = Spawn<UHunchLampComponent, AActor>(800);
    UPointLightComponent &Light = Add<UPointLightComponent>(*Lamp.GetOwner());

    FLampGame() { Settings.AmbientLight = 0, Lamp.bWatched = true, Lamp.Brightness = 2; }
};

inline void ALampIsRelitHoweverItWentOut() {
    for (const int How : {0, 1, 2}) {
        FLampGame Game;
        Game.Play(1);
        Game.Lamp.bEnabled = How != 0, Game.Lamp.Brightness = How == 1 ? 0.1f : 2, Game.Light.SetVisibility(How != 2);
        Game.Play(15);
        EXPECT(Game.Guard.OnFoundClue.Count == 1 && Game.Lamp.OnChoreRequested.Count == 1 && Logged.empty());
        EXPECT(Game.Lamp.bEnabled && Game.Lamp.Brightness == 2 && Game.Light.IsVisible());
    }
}

inline void ALightBoxIsRelitAsBrightAsItWas() {
    FGame Game;
    UHunchFixtureComponent &Box = Game.Fixture(EHunchFixtureKind::Light, 800);
    Game.Sentry(100);
    Box.Size.X = 400, Box.bWatched = true, Box.Brightness = 0.8f;
    Game.Play(1);
    Box.Brightness = 0;
    Game.Play(15);
    EXPECT(Box.Brightness == 0.8f);
}

inline void AChoreOfTheGamesBeginsOnceAndAgainAfterALoad() {
    FLampGame Game;
    Game.Lamp.bRelightsForGuards = false;
    Game.Play(1);
    Game.Lamp.bEnabled = false;
    for (int Frame = 0; Frame < 900 && Game.Guard.Chore == EHunchChore::None; Frame++) Game.Frames(1);
    Game.Play(1);
    EXPECT(Game.Guard.OnChoreBegan.Count == 1 && !Game.Lamp.bEnabled && FVector::Dist2D(Game.Guard.ChorePlace, At(800)) < 1);
    UBTService_Hunch Service;
    Service.ChoreKey.SelectedKeyName = L"Chore", Service.ChoreActorKey.SelectedKeyName = L"Lamp";
    UBehaviorTreeComponent Tree;
    Tree.StandInController.StandInPawn = Cast<APawn>(Game.Guard.GetOwner());
    Service.StandInTick(Tree);
    EXPECT(Tree.StandInBlackboard.StandInNumbers.at(L"Chore") == float(EHunchChore::LightLamp));
    EXPECT(Tree.StandInBlackboard.StandInObjects.at(L"Lamp") == Game.Lamp.GetOwner());
    TArray<uint8> State;
    EXPECT(Game.Hunch.SaveState(State) && Game.Hunch.RestoreState(State));
    Game.Guard.OnChoreBegan.Handler = [&](EHunchChore, AActor *) { Game.Destroy(Game.Lamp); };
    Game.Play(1);
    EXPECT(Game.Guard.OnChoreBegan.Count == 2 && Game.Lamp.OnChoreRequested.Count == 1 && Logged.empty());
}

inline void AMateIsWokenOnlyIfItCanBeAndClientsSeeThat() {
    for (const bool bCanBeWoken : {false, true}) {
        FGame Server, Client;
        Server.World.StandInNetMode = NM_DedicatedServer, Client.World.StandInNetMode = NM_Client;
        UHunchGuardComponent &Guard = Server.Sentry(100), &Mate = Server.Sentry(800);
        UHunchGuardComponent &GuardCopy = Client.Sentry(100), &MateCopy = Client.Sentry(800);
        Replicas = {{&Guard, &GuardCopy}, {&Mate, &MateCopy}, {Mate.GetOwner(), MateCopy.GetOwner()}};
        GuardCopy.OnChoreBegan.Handler = [&](EHunchChore Chore, AActor *Other) {
            EXPECT(Chore == EHunchChore::WakeMate && Other == MateCopy.GetOwner());
        };
        GuardCopy.OnFoundClue.Handler = [](EHunchClueKind Kind, AActor *, FVector) { EXPECT(Kind == EHunchClueKind::StunnedMate); };
        Mate.bCanBeWoken = bCanBeWoken;
        Server.Play(0);
        EXPECT(Mate.Stun(600));
        Server.Play(10);
        EXPECT((Mate.Activity != EHunchActivity::Stunned) == bCanBeWoken && GuardCopy.OnFoundClue.Count == 1);
        EXPECT(Guard.OnChoreBegan.Count == 1 && GuardCopy.OnChoreBegan.Count == 1 && Logged.empty());
    }
}

inline void AWatchedPrizeIsMissed() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(1300);
    UHunchMarkerComponent &Marker = Game.Spawn<UHunchMarkerComponent, AActor>(1600);
    Marker.Kind = EHunchMarkerKind::Prize, Marker.bWatched = true;
    Game.Play(1);
    Game.Destroy(Marker);
    Game.Play(4);
    EXPECT(Guard.OnFoundClue.Count == 1);
}

inline void ACivilianSoundsAnAlarm() {
    FGame Game;
    UHunchGuardComponent &Servant = Game.Sentry(1300);
    UHunchMarkerComponent &Bell = Game.Spawn<UHunchMarkerComponent, AActor>(400);
    Servant.bUseProfile = true, Servant.Profile.Role = EHunchRole::Civilian, Bell.Kind = EHunchMarkerKind::Alarm;
    Game.Player(1700);
    Game.Play(8);
    EXPECT(Servant.Activity == EHunchActivity::Flee && Servant.OnReported.Count == 1 && Bell.OnSounded.Count == 1);
}

inline void TestChores() {
    ADoorIsShutBehindAGuardUnlessItIsFromTheFirstRelease();
    ALockedDoorOpensOnlyForItsKeyAndIsLockedAgain();
    ADoorThatAHandlerLocksStaysLocked();
    AKeyPastTheSixteenthIsLogged();
    AWatchedDoorKeepsItsUsualStateThroughASaveAndABake();
    ALampIsRelitHoweverItWentOut();
    ALightBoxIsRelitAsBrightAsItWas();
    AChoreOfTheGamesBeginsOnceAndAgainAfterALoad();
    AMateIsWokenOnlyIfItCanBeAndClientsSeeThat();
    AWatchedPrizeIsMissed();
    ACivilianSoundsAnAlarm();
}
