// Tests of what clients are told. They are part of plugin.cpp's program.
#pragma once

#include "expect.h"
#include "game.h"

// A client's copy of each of the server's objects that it has.
inline std::map<const UObject *, UObject *> Replicas;
template <class T> T *ReplicaOf(const T *Object) { return Cast<T>(Replicas[Object]); }

struct FStandInNetDriver {
    static void Multicast(UHunchObserverComponent &Guard, FHunchEvent Event, UHunchComponent *Hunted, UHunchComponent *Fixture) {
        Guard.MulticastEvent_Implementation(Event, Hunted, Fixture);
        if (!Guard.GetIsReplicated()) return;
        Event.Guard = ReplicaOf(Event.Guard), Event.Target = ReplicaOf(Event.Target);
        ReplicaOf(&Guard)->MulticastEvent_Implementation(Event, ReplicaOf(Hunted), ReplicaOf(Fixture));
    }
    static void Update(UHunchGuardComponent &Guard) {
        TArray<FLifetimeProperty> Properties;
        Guard.GetLifetimeReplicatedProps(Properties);
        UHunchGuardComponent &Copy = *ReplicaOf(&Guard);
        for (const auto &[Name, CopyOver] : Properties) {
            if (!CopyOver(Guard, Copy)) continue;
            if (Name == "Awareness") Copy.OnRep_Awareness();
            if (Name == "Posture") Copy.OnRep_Posture();
        }
    }
};

// The header tool writes this function in a real build.
void UHunchObserverComponent::MulticastEvent(const FHunchEvent &Event, UHunchComponent *Hunted, UHunchComponent *Fixture) {
    FStandInNetDriver::Multicast(*this, Event, Hunted, Fixture);
}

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
