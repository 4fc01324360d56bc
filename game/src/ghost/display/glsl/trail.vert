layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexTexCoord;

out float depth;
out float along;

void main() {
    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
    along = vertexTexCoord.x;
    // An orthographic view has no near and far to fade between.
    mat4 view = fyrox_cameraData.viewProjectionMatrix;
    bool isPerspective = length(vec3(view[0][3], view[1][3], view[2][3])) > 0.5;
    depth = isPerspective ? gl_Position.w : 1e6;
}
