using UnrealBuildTool;

public class Hunch : ModuleRules
{
	public Hunch(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new string[] {
			"Core", "CoreUObject", "Engine", "DeveloperSettings", "AIModule", "GameplayTasks", "HunchLibrary",
			"NavigationSystem", "ProceduralMeshComponent"
		});
		PrivateDependencyModuleNames.AddRange(new string[] { "Navmesh", "Projects" });
	}
}
