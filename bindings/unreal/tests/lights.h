// Tests of the map's own lights as lamps. They are part of plugin.cpp's program.
#pragma once

#include "expect.h"
#include "game.h"

struct FDarkGame : FGame {
    UPointLightComponent &Light = Spawn<UPointLightComponent, AActor>(200);

    FDarkGame() {
        Settings.AmbientLight = 0;
        Sentry(1900);
    }
    float LightAt(double X) { return Play(0.3), Hunch.GetLightAt(At(X)); }
};

inline void ALightIsALampThatMovesDimsAndGoesOut() {
    FDarkGame Game, Other;
    UPointLightComponent &Light = Game.Light;
    EXPECT(std::fabs(Game.LightAt(700) - 0.5625f) < 1e-3f);
    Light.Intensity = 4, Light.bUseInverseSquaredFalloff = false;
    EXPECT(std::fabs(Game.LightAt(700) - 0.28125f) < 1e-3f);
    Light.GetOwner()->StandInPlace = At(1500, 200, 90);
    EXPECT(Game.LightAt(200) == 0 && Game.LightAt(1500) > 0.49f);
    for (bool *Flag : {&Light.bStandInIsVisible, &Light.bAffectsWorld, &Light.GetOwner()->bStandInIsHidden}) {
        EXPECT((*Flag ^= true, Game.LightAt(1500)) == 0 && (*Flag ^= true, Game.LightAt(1500)) > 0);
    }
    Light.Intensity = Light.AttenuationRadius = 1e9f;
    EXPECT(Game.LightAt(200) == 1 && (Light.bStandInGarbage = true, Game.LightAt(200)) == 0);
    Game.Spawn<USpotLightComponent, AActor>(1000);
    EXPECT(Game.LightAt(1300) > 0.5f && Game.LightAt(700) == 0 && Logged.empty());
}

inline void ALightIsAsBrightAsItsColoursStrongestChannel() {
    FDarkGame Game;
    const std::pair<FColor, float> Cases[] = {{FColor::Red, 1}, {{20, 102, 0}, 0.4f}, {{0, 20, 51}, 0.2f}, {{0, 0, 0}, 0}};
    for (const auto &[Colour, Share] : Cases) {
        Game.Light.LightColor = Colour;
        EXPECT(std::fabs(Game.LightAt(700) - 0.5625f * Share) < 1e-3f && Logged.empty());
    }
}

inline void ALightCanBeLeftOutAndNeverCountsTwice() {
    FDarkGame Game;
    EXPECT(Game.LightAt(700) > 0 && (Game.Hunch.SceneLights = EHunchSceneLights::Off, Game.LightAt(700)) == 0);
    Game.Hunch.SceneLights = EHunchSceneLights::On;
    TArray<uint8> State;
    EXPECT(Game.Hunch.SaveState(State) && Game.Hunch.RestoreState(State));
    EXPECT(std::fabs(Game.LightAt(700) - 0.5625f) < 1e-3f);
    Game.Light.StandInTags = {TEXT("HunchIgnore")};
    EXPECT(Game.LightAt(700) == 0);
    Game.Light.StandInTags = {};
    Game.Add<UHunchLampComponent>(*Game.Light.GetOwner());
    EXPECT(std::fabs(Game.LightAt(700) - 0.5625f) < 1e-3f && Logged.empty());
}

inline void ARectLightShinesOnlyToItsFront() {
    FDarkGame Game;
    Game.Light.bStandInGarbage = true;
    URectLightComponent &Panel = Game.Spawn<URectLightComponent, AActor>(1000);
    const float Ahead = Game.LightAt(1300), Aside = Game.Hunch.GetLightAt(At(1050, 380));
    EXPECT(Ahead > 0.7f && Aside > 0 && Aside < Ahead / 2 && Game.LightAt(800) == 0);
    Game.Add<UHunchLampComponent>(*Panel.GetOwner()).bWatched = true;
    EXPECT(Game.LightAt(800) > 0 && (Panel.SetVisibility(false), Game.LightAt(800)) == 0 && Logged.empty());
}

inline void ALightCountsOnlyOnTheDefaultChannelOrATargets() {
    FDarkGame Game;
    UPrimitiveComponent &Mesh = Game.Add<UPrimitiveComponent>(*Game.Player(100).GetOwner());
    EXPECT(Game.LightAt(700) > 0 && (Game.Light.LightingChannels = {false, true, false}, Game.LightAt(700)) == 0);
    EXPECT((Mesh.LightingChannels.bChannel2 = true, Game.LightAt(700)) == 0);
    EXPECT((Mesh.LightingChannels.bChannel1 = true, Game.LightAt(700)) > 0);
    EXPECT((Mesh.bOnlyOwnerSee = true, Game.LightAt(700)) == 0 && Logged.empty());
}

inline void ShadowsFromTheFirstReleaseStayDarkUntilAsked() {
    for (const int32 Version : {-1, 1}) {
        FDarkGame Game;
        Game.Settings.AmbientLight = 1;
        UHunchFixtureComponent &Shade = Game.Fixture(EHunchFixtureKind::Light, 500);
        Shade.Size.X = 400, Shade.Brightness = 0;
        FArchive Map{Version};
        Shade.Serialize(Map);
        EXPECT((Game.LightAt(500) == 0) == (Version < 1));
        Game.Hunch.SceneLights = EHunchSceneLights::On;
        EXPECT(Game.LightAt(500) > 0);
    }
    // A new project's editor writes the mark along with the ambient light. An old project's file has only the latter.
    FDarkGame Game;
    FPropertyChangedEvent Edit;
    Game.Settings.PostEditChangeProperty(Edit);
    EXPECT(Game.Settings.bStandInWroteConfig && Game.Settings.bAmbientLightExpectsLamps);
    Game.Settings = UHunchSettings();
    Game.Settings.AmbientLight = 0.25f;
    Game.Settings.PostInitProperties();
    EXPECT(Game.LightAt(500) == 0.25f);
}

inline void TestLights() {
    ALightIsALampThatMovesDimsAndGoesOut();
    ALightIsAsBrightAsItsColoursStrongestChannel();
    ALightCanBeLeftOutAndNeverCountsTwice();
    ARectLightShinesOnlyToItsFront();
    ALightCountsOnlyOnTheDefaultChannelOrATargets();
    ShadowsFromTheFirstReleaseStayDarkUntilAsked();
}
