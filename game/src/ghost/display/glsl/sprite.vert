layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexTexCoord;
// The size, the rotation, and which corner this is.
layout(location = 2) in vec4 vertexParams;
layout(location = 3) in vec4 vertexColor;

out vec2 texCoord;
out vec4 color;

void main() {
    texCoord = vertexTexCoord;
    color = vertexColor;
    vec2 corner = vertexParams.x * S_RotateVec2(vertexParams.zw, vertexParams.y);
    vec3 offset = corner.x * fyrox_cameraData.sideVector + corner.y * fyrox_cameraData.upVector;
    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition + offset, 1.0);
}
