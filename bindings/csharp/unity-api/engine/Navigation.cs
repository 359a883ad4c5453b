using System.Collections.Generic;
using UnityEngine;

namespace UnityEngine.AI
{
    public struct NavMeshTriangulation { public Vector3[] vertices; public int[] indices, areas; }
    public struct NavMeshHit { public extern Vector3 position { get; } }
    public struct NavMeshDataInstance { }
    public sealed class NavMeshData : Object { }
    public enum NavMeshBuildSourceShape { Box }
    public enum ObstacleAvoidanceType { NoObstacleAvoidance }
    public enum NavMeshObstacleShape { Capsule, Box }
    public enum NavMeshPathStatus { PathComplete }

    public struct NavMeshQueryFilter
    {
        public extern int agentTypeID { get; set; }
        public extern int areaMask { get; set; }
        public extern void SetAreaCost(int area, float cost);
    }

    public sealed class NavMeshPath
    {
        public extern NavMeshPath();
        public extern Vector3[] corners { get; }
        public extern NavMeshPathStatus status { get; }
    }

    public struct NavMeshBuildSettings
    {
        public extern int agentTypeID { get; }
        public extern float agentRadius { get; set; }
        public extern float agentHeight { get; }
        public extern float ledgeDropHeight { get; }
        public extern float maxJumpAcrossDistance { get; }
    }

    public sealed class NavMeshObstacle : Behaviour
    {
        public extern bool carving { get; }
        public extern NavMeshObstacleShape shape { get; }
        public extern Vector3 center { get; }
        public extern Vector3 size { get; }
        public extern float radius { get; }
    }

    public struct NavMeshBuildSource
    {
        public extern NavMeshBuildSourceShape shape { get; set; }
        public extern Vector3 size { get; set; }
        public extern Matrix4x4 transform { get; set; }
        public extern int area { get; set; }
    }

    public static class NavMesh
    {
        public const int AllAreas = -1;
        public static extern NavMeshTriangulation CalculateTriangulation();
        public static extern bool SamplePosition(Vector3 place, out NavMeshHit hit, float range, NavMeshQueryFilter filter);
        public static extern bool CalculatePath(Vector3 from, Vector3 to, NavMeshQueryFilter filter, NavMeshPath path);
        public static extern int GetSettingsCount();
        public static extern NavMeshBuildSettings GetSettingsByIndex(int index);
        public static extern NavMeshBuildSettings GetSettingsByID(int id);
        public static extern string GetSettingsNameFromID(int id);
        public static extern int GetAreaFromName(string name);
        public static extern NavMeshDataInstance AddNavMeshData(NavMeshData data);
        public static extern NavMeshDataInstance AddNavMeshData(NavMeshData data, Vector3 position, Quaternion rotation);
        public static extern void RemoveNavMeshData(NavMeshDataInstance instance);
    }

    public static class NavMeshBuilder
    {
        public static extern NavMeshData BuildNavMeshData(
            NavMeshBuildSettings settings, List<NavMeshBuildSource> sources, Bounds bounds, Vector3 position, Quaternion rotation);
    }

    public sealed class NavMeshAgent : Behaviour
    {
        public extern int agentTypeID { get; }
        public extern float speed { get; set; }
        public extern float acceleration { get; set; }
        public extern float radius { get; set; }
        public extern float baseOffset { get; set; }
        public extern float stoppingDistance { get; set; }
        public extern Vector3 velocity { get; set; }
        public extern ObstacleAvoidanceType obstacleAvoidanceType { get; set; }
        public extern bool autoBraking { get; set; }
        public extern bool updateRotation { get; set; }
        public extern bool isStopped { get; set; }
        public extern bool isOnNavMesh { get; }
        public extern bool isOnOffMeshLink { get; }
        public extern Object navMeshOwner { get; }
        public extern OffMeshLinkData currentOffMeshLinkData { get; }
        public extern OffMeshLinkData nextOffMeshLinkData { get; }
        public extern bool hasPath { get; }
        public extern bool pathPending { get; }
        public extern bool SetDestination(Vector3 place);
        public extern bool Warp(Vector3 place);
        public extern void Move(Vector3 offset);
        public extern void ResetPath();
        public extern void CompleteOffMeshLink();
    }

    public struct OffMeshLinkData
    {
        public extern bool valid { get; }
        public extern Vector3 startPos { get; }
#if !UNITY_2023_2_OR_NEWER
        public extern OffMeshLink offMeshLink { get; }
#endif
    }

#if !UNITY_2023_2_OR_NEWER
    public sealed class OffMeshLink : Behaviour
    {
        public extern bool activated { get; }
        public extern bool biDirectional { get; }
        public extern int area { get; }
        public extern Transform startTransform { get; }
        public extern Transform endTransform { get; }
    }
#endif
}

#if HUNCH_NAVIGATION
namespace Unity.AI.Navigation
{
    public class NavMeshSurface : MonoBehaviour
    {
        public static extern List<NavMeshSurface> activeSurfaces { get; }
        public extern int agentTypeID { get; }
        public extern UnityEngine.AI.NavMeshData navMeshData { get; }
    }

    public class NavMeshLink : MonoBehaviour
    {
        public extern int agentTypeID { get; }
        public extern int area { get; }
        public extern bool bidirectional { get; }
        public extern Vector3 startPoint { get; }
        public extern Vector3 endPoint { get; }
#if HUNCH_NAVIGATION_2
        public extern bool activated { get; }
        public extern Transform startTransform { get; }
        public extern Transform endTransform { get; }
#endif
    }
}
#endif
