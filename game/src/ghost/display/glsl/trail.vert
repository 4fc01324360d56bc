layout(location = 0) in vec3 vertexPosition;

out float depth;

void main() {
    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
    // An orthographic view has no near and far to fade between.
    mat4 view = fyrox_cameraData.viewProjectionMatrix;
    bool isPerspective = length(vec3(view[0][3], view[1][3], view[2][3])) > 0.5;
    depth = isPerspective ? gl_Position.w : 1e6;
}
