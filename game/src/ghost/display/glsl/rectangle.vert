layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexTexCoord;
layout(location = 2) in vec4 vertexColor;

out vec2 texCoord;
out vec4 color;

void main() {
    texCoord = vertexTexCoord;
    color = vertexColor;
    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
    // Wins the depth test against the player's own sprite, which lies in the same plane.
    gl_Position.z -= 1e-6 * gl_Position.w;
}
