layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexTexCoord;
layout(location = 2) in vec3 vertexNormal;
layout(location = 4) in vec4 boneWeights;
layout(location = 5) in vec4 boneIndices;

out vec2 texCoord;
out vec3 normal;
out vec3 toCamera;

// More than a recording's usual error.
const float PULL_METRES = 0.04;

// The depth pass and the colour pass must agree to the bit.
invariant gl_Position;

void main() {
    vec3 local = vertexPosition;
    for (int shape = 0; shape < fyrox_instanceData.blendShapesCount; ++shape) {
        float weight = fyrox_instanceData.blendShapesWeights[shape / 4][shape % 4];
        local += weight * S_FetchBlendShapeOffsets(blendShapesStorage, gl_VertexID, shape).position;
    }
    mat4 skin = mat4(1.0);
    if (fyrox_instanceData.useSkeletalAnimation) {
        skin = mat4(0.0);
        for (int bone = 0; bone < 4; ++bone) {
            skin += boneWeights[bone] * fyrox_boneMatrices.matrices[int(boneIndices[bone])];
        }
    }
    vec4 skinned = skin * vec4(local, 1.0);
    gl_Position = fyrox_instanceData.worldViewProjection * skinned;
    texCoord = vertexTexCoord * properties.texCoordScale;
    normal = mat3(fyrox_instanceData.worldMatrix) * (mat3(skin) * vertexNormal);
    toCamera = fyrox_cameraData.position - (fyrox_instanceData.worldMatrix * skinned).xyz;
    // Its depth is that of a point a little nearer, or it would flicker on the racer that it overlaps.
    vec4 pull = fyrox_cameraData.viewProjectionMatrix * vec4(normalize(toCamera) * PULL_METRES, 0.0);
    bool isOrthographic = pull.w == 0.0;
    gl_Position += isOrthographic ? vec4(0.0, 0.0, pull.z, 0.0) : pull;
}
