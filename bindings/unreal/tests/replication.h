// Tests of what clients are told. They are part of plugin.cpp's program.
#pragma once

#include "HunchSightConeComponent.h"
#include "expect.h"
#include "game.h"
#include "network.h"

inline void AClientLearnsWhatAGuardDoesAndNotices() {
    for (const bool bHasThePlayer : {true, false}) {
        FGame Server, Client;
        Server.World.StandInNetMode = NM_DedicatedServer, Client.World.StandInNetMode = NM_Client;
        UHunchGuardComponent &Guard = Server.Sentry(100), &GuardCopy = Client.Sentry(100);
        UHunchTargetComponent &Player = Server.Player(1200), &PlayerCopy = Client.Player(1200);
        Replicas = {{&Guard, &GuardCopy}, {Guard.GetOwner(), GuardCopy.GetOwner()}};
        if (bHasThePlayer) Replicas[&Player] = &PlayerCopy;
        GuardCopy.OnSpotted.Handler = [&](AActor *Who) { EXPECT(Who == (bHasThePlayer ? PlayerCopy.GetOwner() : nullptr)); };
        USceneComponent &Head = Client.Add<USceneComponent>(*GuardCopy.GetOwner());
        Head.StandInPath = L"Head", GuardCopy.Head = L"Head";
        Guard.Posture.HeadYaw = 20;
        FStandInNetDriver::Update(Guard);
        EXPECT(Head.GetComponentRotation().Yaw == 20);
        Server.Play(0);
        for (int Frame = 0; Frame < 400; Frame++) Server.Frames(1), FStandInNetDriver::Update(Guard), Client.Frames(1);
        EXPECT(GuardCopy.Activity == EHunchActivity::Chase && GuardCopy.Awareness == EHunchAwareness::Alert);
        EXPECT(GuardCopy.Meter == 1 && GuardCopy.OnAwarenessChanged.Count == 2 && PlayerCopy.OnCaught.Count == bHasThePlayer);
        EXPECT(Guard.OnSpotted.Count == 1 && GuardCopy.OnSpotted.Count == 1 && GuardCopy.OnEvent.Count == Guard.OnEvent.Count);
        EXPECT(Client.Hunch.OnEvent.Count == Server.Hunch.OnEvent.Count && !Client.Hunch.IsRunning() && Logged.empty());
        EXPECT(!GuardCopy.Stun(1) && LoggedOnly(L"only the server"));
    }
}

// Which of a cone's layers covers a place, or -1.
inline int LayerAt(const UHunchSightConeComponent &Cone, FVector Place) {
    for (const int Section : {0, 1}) {
        const std::vector<FVector> &Corners = Cone.StandInCorners[Section];
        for (size_t First = 0; First < Corners.size(); First += 3) {
            int Lefts = 0;
            for (size_t Side = 0; Side < 3; Side++) {
                const FVector &A = Corners[First + Side], &B = Corners[First + (Side + 1) % 3];
                Lefts += (B.X - A.X) * (Place.Y - A.Y) > (B.Y - A.Y) * (Place.X - A.X);
            }
            if (Lefts == 3) return std::fabs(Corners[First].Z - Place.Z - 5) < 1 ? Section : -2;
        }
    }
    return -1;
}

inline void AClientDrawsTheConeThatTheServerHas() {
    FGame Server, Client;
    Client.World.StandInNetMode = NM_Client;
    UHunchGuardComponent &Guard = Server.Sentry(100);
    Guard.bTurnsOwner = Guard.bMovesOwner = false;
    UHunchSightConeComponent &Cone = Server.Add<UHunchSightConeComponent>(*Guard.GetOwner());
    UHunchSightConeComponent &Copy = Client.Add<UHunchSightConeComponent>(*Client.Sentry(100).GetOwner());
    EXPECT(Cone.GetIsReplicated() && Cone.PrimaryComponentTick.bAllowTickOnDedicatedServer);
    AActor &Counter = Server.Place<AActor>(500);
    Counter.StandInPlace = At(500, 200, 60);
    Server.AddBox(Counter, {10, 250, 60});
    // It gives the number of places that the server's cone covers in each layer, and the number where the client's differs.
    const auto Compare = [&] {
        Server.Play(0.1);
        Server.World.StandInNetMode = NM_DedicatedServer;
        Cone.TickComponent(1, LEVELTICK_All, nullptr);
        EXPECT(Cone.StandInCorners[0].empty());
        Server.World.StandInNetMode = NM_Standalone;
        Cone.TickComponent(1, LEVELTICK_All, nullptr);
        TArray<FLifetimeProperty> Properties;
        Cone.GetLifetimeReplicatedProps(Properties);
        for (const auto &Property : Properties) Property.second(Cone, Copy);
        Copy.TickComponent(1, LEVELTICK_All, nullptr);
        int Counts[3] = {0, 0, 0};
        for (double X = 3; X < 2000; X += 37) {
            for (double Y = -51; Y < 450; Y += 37) {
                const int Layer = LayerAt(Cone, At(X, Y));
                if (Layer >= 0) Counts[Layer]++;
                Counts[2] += Layer != LayerAt(Copy, At(X, Y));
            }
        }
        return std::tuple{Counts[0], Counts[1], Counts[2]};
    };
    const auto [Seen, Covered, Wrong] = Compare();
    EXPECT(Seen > 100 && Covered > 30 && Wrong < (Seen + Covered) / 12);
    Server.Fixture(EHunchFixtureKind::Door, 300);
    const auto [SeenAtDoor, CoveredAtDoor, WrongAtDoor] = Compare();
    EXPECT(SeenAtDoor > 30 && CoveredAtDoor == 0 && WrongAtDoor < 5);
    EXPECT(Guard.Stun(9) && Compare() == std::tuple(0, 0, 0) && Logged.empty());
}

inline void TestReplication() {
    AClientLearnsWhatAGuardDoesAndNotices();
    AClientDrawsTheConeThatTheServerHas();
}
